package runtime

type hchan struct {
	count, capacity    int
	head               int
	buffer             pointer
	elementSize        uintptr
	isClosed           bool
	receivers, senders waitQueue

	// A timer that feeds the channel is only as up to date as receivers need it to be.
	clock interface {
		catchUp()
		reschedule()
	}
}

func makechan(t *elementType, capacity int) *hchan {
	if !fits(t.element, capacity) {
		panic(errorString("makechan: size out of range"))
	}
	buffer := allocate(t.element, uintptr(capacity))
	return &hchan{capacity: capacity, buffer: buffer, elementSize: t.element.size}
}

func (c *hchan) slot(index int) pointer {
	if index += c.head; index >= c.capacity {
		index -= c.capacity
	}
	return pointer(uintptr(c.buffer) + uintptr(index)*c.elementSize)
}

// copy moves an element, unless the receiver drops it.
func (c *hchan) copy(to, from pointer) {
	if to != nil {
		memmove(to, from, c.elementSize)
	}
}

func (c *hchan) canSend() bool {
	return c != nil && (c.count < c.capacity || c.receivers.first != nil || c.isClosed)
}

func (c *hchan) canReceive() bool {
	return c != nil && (c.count > 0 || c.senders.first != nil || c.isClosed)
}

// send completes a send that need not wait.
func (c *hchan) send(value pointer) {
	if c.isClosed {
		panicClosed()
	}
	if receiver := c.receivers.first; receiver != nil {
		c.copy(receiver.data, value)
		receiver.wake(true)
		return
	}
	c.copy(c.slot(c.count), value)
	c.count++
}

func panicClosed() { panic(errorString("send on closed channel")) }

// receive completes a receive that need not wait, and reports whether there was a value.
func (c *hchan) receive(to pointer) bool {
	sender := c.senders.first
	switch {
	case c.count > 0:
		oldest := c.slot(0)
		c.copy(to, oldest)
		if c.head++; c.head == c.capacity {
			c.head = 0
		}
		if sender != nil {
			c.copy(oldest, sender.data) // The buffer was full, so its oldest slot is now its newest.
		} else {
			memclrNoHeapPointers(oldest, c.elementSize)
			c.count--
		}
	case sender != nil:
		c.copy(to, sender.data)
	default:
		c.receiveNothing(to)
		return false
	}
	if sender != nil {
		sender.wake(true)
	}
	return true
}

func (c *hchan) receiveNothing(to pointer) {
	if to != nil {
		memclrNoHeapPointers(to, c.elementSize)
	}
}

func (c *hchan) catchUp() {
	if c != nil && c.clock != nil {
		c.clock.catchUp()
	}
}

func (c *hchan) reschedule() {
	if c != nil && c.clock != nil {
		c.clock.reschedule()
	}
}

func selectnbsend(c *hchan, value pointer) bool {
	if !c.canSend() {
		return false
	}
	c.send(value)
	return true
}

func selectnbrecv(to pointer, c *hchan) (selected, received bool) {
	if c.catchUp(); !c.canReceive() {
		return false, false
	}
	return true, c.receive(to)
}

func chansend1(c *hchan, value pointer) {
	switch {
	case c == nil:
		park(sending)
	case c.canSend():
		c.send(value)
	case !c.senders.wait(sending, value):
		panicClosed()
	}
}

func chanrecv1(c *hchan, to pointer) { chanrecv2(c, to) }

func chanrecv2(c *hchan, to pointer) bool {
	if c == nil {
		park(receiving)
	}
	if c.catchUp(); c.canReceive() {
		return c.receive(to)
	}
	w := &prepareToWait(1)[0]
	c.receivers.add(w, to)
	c.reschedule()
	park(receiving)
	c.reschedule()
	return w.succeeded
}

func closechan(c *hchan) {
	if c == nil {
		panic(errorString("close of nil channel"))
	}
	if c.isClosed {
		panic(errorString("close of closed channel"))
	}
	c.isClosed = true
	for c.receivers.first != nil {
		c.receiveNothing(c.receivers.first.data)
		c.receivers.first.wake(false)
	}
	c.senders.wakeAll(false)
}

// A timer's channel seems to have no buffer.

func chanlen(c *hchan) int {
	if c == nil || c.clock != nil {
		return 0
	}
	return c.count
}

func chancap(c *hchan) int {
	if c == nil || c.clock != nil {
		return 0
	}
	return c.capacity
}

func block() { park(selectingNothing) }

type selectCase struct {
	channel *hchan
	data    pointer
}

// selectgo runs a select whose sends come first. It returns -1 for the default.
func selectgo(first *selectCase, _, _ pointer, sends, receives int, mayWait bool) (chosen int, received bool) {
	cases := (*[1 << 30]selectCase)(pointer(first))[:sends+receives]
	for _, each := range cases[sends:] {
		each.channel.catchUp()
	}
	chosen = -1
	possible := uint32(0)
	for i, each := range cases {
		if i < sends && each.channel.canSend() || i >= sends && each.channel.canReceive() {
			// Each case that can go on is equally likely to be the last one taken.
			if possible++; possible == 1 || randn(possible) == 0 {
				chosen = i
			}
		}
	}
	switch {
	case chosen >= sends:
		return chosen, cases[chosen].channel.receive(cases[chosen].data)
	case chosen >= 0:
		cases[chosen].channel.send(cases[chosen].data)
	case mayWait:
		return awaitCase(cases, sends)
	}
	return chosen, false
}

func awaitCase(cases []selectCase, sends int) (chosen int, received bool) {
	waiters := prepareToWait(len(cases))
	for i := range cases {
		switch c := cases[i].channel; {
		case c == nil:
		case i < sends:
			c.senders.add(&waiters[i], cases[i].data)
		default:
			c.receivers.add(&waiters[i], cases[i].data)
			c.reschedule()
		}
	}
	park(selecting)
	for _, each := range cases[sends:] {
		each.channel.reschedule()
	}
	chosen = thread.current.wokenBy
	if chosen < sends && !waiters[chosen].succeeded {
		panicClosed()
	}
	return chosen, chosen >= sends && waiters[chosen].succeeded
}
