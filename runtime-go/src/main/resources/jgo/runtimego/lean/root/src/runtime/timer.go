package runtime

import _ "unsafe"

// A timer is also a time.Timer or a time.Ticker, which are its first two fields.
//
// One that feeds a channel is in the queue only while a goroutine is waiting on that channel. So an
// abandoned one is garbage, and is no reason to think that a deadlocked program might go on.
type timer struct {
	_           pointer
	initialized bool

	when     int64 // 0 if it is not running
	period   int64
	fire     func(argument any, sequence uintptr, delay int64)
	argument any
	channel  *hchan
	place    int // in the queue, or 0
}

// timers is a binary heap, ordered by time. Element 0 is not used.
var timers []*timer

//go:linkname newTimer time.newTimer
func newTimer(when, period int64, fire func(any, uintptr, int64), argument any, channel *hchan) *timer {
	t := &timer{initialized: true, fire: fire, argument: argument, channel: channel}
	if channel != nil {
		channel.clock = t
	} else {
		startTicking()
	}
	resetTimer(t, when, period)
	return t
}

//go:linkname stopTimer time.stopTimer
func stopTimer(t *timer) bool { return resetTimer(t, 0, 0) }

// resetTimer reports whether the timer had yet to deliver its value.
//
//go:linkname resetTimer time.resetTimer
func resetTimer(t *timer, when, period int64) bool {
	pending := t.when != 0
	if c := t.channel; c != nil && c.count > 0 {
		pending = c.receive(nil)
	}
	t.when, t.period = when, period
	t.reschedule()
	return pending
}

// reschedule puts a timer in its place in the queue, or takes it out.
func (t *timer) reschedule() {
	wanted := t.when != 0 && (t.channel == nil || t.channel.receivers.first != nil)
	switch {
	case wanted && t.place == 0:
		if timers == nil {
			timers = make([]*timer, 1, 8)
			scheduler.awaitEvents = awaitEvents
		}
		timers = append(timers, t)
		t.settle(len(timers) - 1)
	case wanted:
		t.settle(t.place)
	case t.place != 0:
		place, end := t.place, len(timers)-1
		last := timers[end]
		timers[end], t.place = nil, 0
		if timers = timers[:end]; last != t {
			last.settle(place)
		}
	}
}

// settle moves a timer from a free place up or down to where it belongs.
func (t *timer) settle(place int) {
	for {
		other := place / 2
		if other == 0 || timers[other].when <= t.when {
			if other = 2 * place; other+1 < len(timers) && timers[other+1].when < timers[other].when {
				other++
			}
			if other >= len(timers) || timers[other].when >= t.when {
				break
			}
		}
		timers[place], timers[other].place = timers[other], place
		place = other
	}
	timers[place], t.place = t, place
}

func (t *timer) catchUp() {
	if t.when != 0 {
		if now := nanotime(); t.when <= now {
			t.expire(now)
		}
	}
}

func (t *timer) expire(now int64) {
	delay := now - t.when
	if t.period <= 0 {
		t.when = 0
	} else {
		t.when = later(now, t.period-delay%t.period)
	}
	t.reschedule()
	scheduler.pinned++
	t.fire(t.argument, 0, delay)
	scheduler.pinned--
}

// later adds a positive duration to a time, without overflow.
func later(time, duration int64) int64 {
	if time+duration < 0 {
		return 1<<63 - 1
	}
	return time + duration
}

// expireTimers fires what is due, and returns the time until the next timer, or -1 if there is none.
func expireTimers() int64 {
	if len(timers) <= 1 {
		return -1
	}
	for now := nanotime(); len(timers) > 1; timers[1].expire(now) {
		if wait := timers[1].when - now; wait > 0 {
			return wait
		}
	}
	return -1
}

//go:linkname sleep time.Sleep
func sleep(duration int64) {
	if duration > 0 {
		thread.current.wakeAfter(duration)
		park(sleeping)
	}
}

func (g *g) wakeAfter(duration int64) {
	if g.sleep == nil {
		g.sleep = pointer(&timer{fire: endSleep, argument: (*byte)(pointer(g))})
	}
	resetTimer((*timer)(g.sleep), later(nanotime(), duration), 0)
}

func endSleep(sleeper any, _ uintptr, _ int64) { ready((*g)(efaceOf(&sleeper).data)) }
