// Time and extra peak memory of large calls, each in a new process over loopback HTTP.
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { interleave, median } from './measure.mjs'
import { inNewProcess, overLoopback } from './processes.mjs'
import { amount, figure, ratio, row, table, time } from './report.mjs'

const MB = 1_000_000

/** @param {[call: string, unit: string, sizes: number[]][]} calls @param {string} filter */
async function compare(calls, filter, rounds = 5) {
  table('Call', 'Input', 'Time, ours', 'plain', 'Extra memory, ours', 'plain')
  const folder = mkdtempSync(join(tmpdir(), 'bench-'))
  const file = join(folder, 'site.tar')
  try {
    for (const [call, unit, sizes] of calls.filter(([call]) => call.includes(filter))) {
      for (const size of sizes) {
        // A sparse file, so that the disk plays no part.
        writeFileSync(file, '')
        truncateSync(file, size)
        await overLoopback(size, async (base) => {
          /** @type {Record<string, number[]>} */
          const peaks = { ours: [], plain: [] }
          const ms = await interleave(Object.keys(peaks), rounds, (client) => {
            const sample = inNewProcess('large-call.mjs', client, base, call, `${size}`, file)
            peaks[client].push(sample.megabytes)
            return sample.ms
          })
          const memory = Object.values(peaks).map((megabytes) => `${figure(median(megabytes))} MB`)
          const input = amount(unit === 'MB' ? size / MB : size, unit)
          row(call, input, time(ms.ours), `${time(ms.plain)} (${ratio(ms.ours, ms.plain)})`, ...memory)
        })
      }
    }
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/** @param {string} filter */
export const transfers = (filter) =>
  compare(
    [
      ['upload', 'MB', [100 * MB, 1000 * MB]],
      ['download', 'MB', [100 * MB, 1000 * MB]],
    ],
    filter,
    // One run can take half as long again as the next, for the same client.
    25,
  )

/** @param {string} filter */
export const memory = (filter) =>
  compare(
    [
      ['listIssues', 'issues', [1000, 10_000]],
      ['getFileContents', 'MB', [5 * MB, 50 * MB]],
      ['createFile', 'MB', [5 * MB, 50 * MB]],
    ],
    filter,
  )
