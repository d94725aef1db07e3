import { createHash } from 'node:crypto'

/** A repeatable source of choices. */
export function seeded(seed) {
  let draws = 0
  const next = () => createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32
  const below = (count) => Math.floor(next() * count)
  return { next, below, pick: (items) => items[below(items.length)] }
}
