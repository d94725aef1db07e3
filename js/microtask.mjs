const settled = Promise.resolve()

/**
 * The build puts this in place of the global that wakes Rust's futures. Jest fakes that one, and a wake that it
 * swallows would stop every later call too.
 * @param {() => void} task
 */
export function queueMicrotask(task) {
  settled.then(task)
}
