package main

import "math"

func init() {
	workloads["numeric/bodies"] = bodies
	workloads["numeric/edit-distance"] = editDistance
	workloads["numeric/histogram"] = histogram
	workloads["numeric/mask"] = mask
	workloads["numeric/matrix"] = matrix
	workloads["numeric/sieve"] = sieve
	workloads["numeric/stencil"] = stencil
	workloads["numeric/sum"] = sum
}

type vector struct{ x, y, z float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }
func (v vector) times(k float64) vector { return vector{v.x * k, v.y * k, v.z * k} }
func (v vector) squaredLength() float64 { return v.x*v.x + v.y*v.y + v.z*v.z }

func bodies() func() int {
	coordinates := numbers[float64](3*400, 1000)
	places := make([]vector, len(coordinates)/3)
	for i := range places {
		places[i] = vector{coordinates[3*i], coordinates[3*i+1], coordinates[3*i+2]}
	}
	return func() int {
		total := 0.0
		for _, here := range places {
			var pull vector
			for _, there := range places {
				way := there.plus(here.times(-1))
				squared := way.squaredLength() + 1
				pull = pull.plus(way.times(1 / (squared * math.Sqrt(squared))))
			}
			total += pull.squaredLength()
		}
		return int(total * 1e6)
	}
}

func editDistance() func() int {
	first, second := numbers[byte](700, 4), numbers[byte](800, 4)
	return func() int {
		above, row := make([]int, len(second)+1), make([]int, len(second)+1)
		for j := range above {
			above[j] = j
		}
		for i, a := range first {
			row[0] = i + 1
			for j, b := range second {
				change := above[j]
				if a != b {
					change++
				}
				row[j+1] = min(change, above[j+1]+1, row[j]+1)
			}
			above, row = row, above
		}
		return above[len(second)]
	}
}

func histogram() func() int {
	samples := numbers[byte](1<<16, 256)
	return repeat(20, func() int {
		var counts [256]int
		for _, sample := range samples {
			counts[sample]++
		}
		return counts[7]
	})
}

func mask() func() int {
	plain, key := numbers[byte](1<<14, 256), numbers[byte](1<<14+1, 256)
	masked := make([]byte, len(plain))
	return repeat(100, func() int {
		for i := range masked {
			masked[i] = plain[i] ^ key[i]
		}
		return int(masked[99])
	})
}

func matrix() func() int {
	const size = 120
	left, right := numbers[float64](size*size, 10), numbers[float64](size*size+1, 10)
	return func() int {
		product := make([]float64, size*size)
		for i := range size {
			for k := range size {
				addScaled(product[i*size:(i+1)*size], right[k*size:], left[i*size+k])
			}
		}
		return int(product[size+1])
	}
}

func addScaled(to, from []float64, factor float64) {
	for i := range to {
		to[i] += factor * from[i]
	}
}

func sieve() func() int {
	composite := make([]bool, 1<<19)
	return func() (primes int) {
		clear(composite)
		for n := 2; n < len(composite); n++ {
			if !composite[n] {
				primes++
				for multiple := 2 * n; multiple < len(composite); multiple += n {
					composite[multiple] = true
				}
			}
		}
		return primes
	}
}

func stencil() func() int {
	grid, next := make([][]float64, 128), make([][]float64, 128)
	for y := range grid {
		grid[y], next[y] = numbers[float64](128+y, 100)[:128], make([]float64, 128)
	}
	return repeat(40, func() int {
		for y := 1; y < len(grid)-1; y++ {
			for x := 1; x < len(grid[y])-1; x++ {
				next[y][x] = (grid[y-1][x] + grid[y+1][x] + grid[y][x-1] + grid[y][x+1]) / 4
			}
		}
		return int(next[9][9])
	})
}

func sum() func() int {
	values := numbers[int32](1<<13, 1000)
	return repeat(300, func() int {
		var total int32
		for _, value := range values {
			total += value
		}
		return int(total)
	})
}
