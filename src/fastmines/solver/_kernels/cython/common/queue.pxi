# A first-in, first-out work list of positive integers, as a linked list in an array.


cdef struct Queue:  # each item is in it at most once
    int32_t* following  # by item: the next one, the item itself if it is last, or 0
    int32_t first, last  # the first is 0 if the queue is empty


cdef inline void enqueue(Queue* queue, int32_t item) noexcept nogil:
    if queue.following[item]:
        return
    if queue.first:
        queue.following[queue.last] = item
    else:
        queue.first = item
    queue.following[item] = queue.last = item


cdef inline int32_t dequeue(Queue* queue) noexcept nogil:
    cdef int32_t item = queue.first
    queue.first = 0 if item == queue.last else queue.following[item]
    queue.following[item] = 0
    return item
