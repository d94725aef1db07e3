// Markdown tables, printed a row at a time.

/** @param {number} value */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en')
/** @param {number} ms */
export const time = (ms) => (ms < 1 ? `${figure(ms * 1000)} µs` : `${figure(ms)} ms`)
/** @param {number} ours @param {number} theirs */
export const ratio = (ours, theirs) => `${(ours / theirs).toFixed(2)}×`
/** @param {number} size @param {string} unit */
export const amount = (size, unit) => `${size.toLocaleString('en')} ${unit}`
/** @param {string[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`)
/** @param {string[]} cells */
export const table = (...cells) => console.log(`\n| ${cells.join(' | ')} |\n|${'---|'.repeat(cells.length)}`)
