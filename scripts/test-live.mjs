// Runs the built file against throwaway servers, one for each test file. With --all, tests/live/slow runs too.
// Usage: node scripts/test-live.mjs [--all] [part of a file's name]...
import { availableParallelism } from 'node:os'
import { basename, delimiter, join } from 'node:path'
import { run } from 'node:test'
import { spec } from 'node:test/reporters'
import { parseArgs } from 'node:util'
import { root, testsIn, toolsDir } from './shell.mjs'

// A file spends about half of its time waiting for the server's queues and timers.
const FILES_PER_CORE = 2
const FILE_TIMEOUT_MS = 15 * 60_000
// These take longest, so they start first.
const LONGEST = ['races', 'write-sweep', 'soak', 'merges', 'merge-options', 'gate', 'claims', 'faults']

const { values, positionals } = parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true })

/** @param {string} file */
const rank = (file) => [...LONGEST, basename(file, '.test.mjs')].indexOf(basename(file, '.test.mjs'))
const files = [...(values.all ? testsIn('tests/live/slow') : []), ...testsIn('tests/live')]
  .filter((file) => positionals.length === 0 || positionals.some((part) => file.includes(part)))
  .sort((one, other) => rank(one) - rank(other))
if (files.length === 0) throw new Error(`No live test file has ${positionals.join(' or ')} in its name.`)

// Where .ci/run installs the servers. SERVER_BIN, NGINX_BIN and POSTGRES_BIN come first.
const installed = ['gitea', 'nginx', 'postgres'].map((name) => join(toolsDir, name, 'bin'))
process.env.PATH = [process.env.PATH, ...installed].join(delimiter)
process.chdir(root)

run({ files, concurrency: FILES_PER_CORE * availableParallelism(), timeout: FILE_TIMEOUT_MS })
  .on('test:fail', () => {
    process.exitCode = 1
  })
  .compose(new spec())
  .pipe(process.stdout)
