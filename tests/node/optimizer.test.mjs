// V8 may throw a caller's optimised code away at any moment, also while the WebAssembly is running under it.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'

const SCRIPT = `
import { createApi } from '${new URL('../../pkg/forgejo-api.mjs', import.meta.url)}'
const api = createApi({ base: 'http://127.0.0.1:1/api/v1', token: 't', fetchImpl: async () => Response.json(7) })
let isHot = false
const options = {
  get query() {
    if (isHot) for (const caller of [api.request, run]) %DeoptimizeFunction(caller)
  },
}
const run = () => api.request('/version', options);
%PrepareFunctionForOptimization(run)
for (let calls = 0; calls < 3000; calls++) await run();
%OptimizeFunctionOnNextCall(run)
await run()
isHot = true
console.log(await run())
`

test('a caller that loses its optimised code in the middle of a call gets its answer', () => {
  const args = ['--allow-natives-syntax', '--input-type=module', '--eval', SCRIPT]
  assert.equal(execFileSync(process.execPath, args, { encoding: 'utf8', env: {} }), '7\n')
})
