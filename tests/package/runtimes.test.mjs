import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/shell.mjs'
import { canRequireModules, project, REQUIRED, RETRIED, tool } from '../support/project.mjs'

// CI sets OTHER_NODE, so that both the oldest and a current Node are covered.
for (const node of [process.execPath, process.env.OTHER_NODE].filter(Boolean)) {
  const nodeName = node === process.execPath ? 'this Node' : 'the other Node'

  test(nodeName, (t) => {
    const { run } = project(t)
    t.diagnostic(run(node, '--version').trim())
    assert.equal(run(node, 'retried-call.mjs'), RETRIED)
  })

  for (const environment of ['node', 'jsdom']) {
    test(`Vitest's ${environment} environment on ${nodeName}`, (t) => {
      const { run, folder } = project(t)
      symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'))
      const report = JSON.parse(
        run(node, tool('vitest'), 'run', '--environment', environment, '--reporter=json', '--no-cache'),
      )
      assert.deepEqual([report.numPassedTests, report.success], [5, true])
    })
  }

  test(`Jest on ${nodeName}`, (t) => {
    const { run, folder } = project(t)
    symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'))
    const config = JSON.stringify({
      testMatch: ['**/*.jest.mjs'],
      transform: {},
      cacheDirectory: join(folder, 'cache'),
    })
    const report = JSON.parse(run(node, '--experimental-vm-modules', tool('jest'), '--json', '--config', config))
    assert.deepEqual([report.numPassedTests, report.success], [6, true])
  })

  test(`require() on ${nodeName}`, (t) => {
    const { run } = project(t)
    if (!canRequireModules(run, node)) return t.skip('this version cannot require an ES module')
    assert.equal(run(node, 'required.cjs'), REQUIRED)
  })
}

test('Bun', (t) => {
  assert.equal(project(t).run(tool('bun'), 'retried-call.mjs'), RETRIED)
})

test('files are uploaded whole or not at all, on each runtime', (t) => {
  const { run } = project(t)
  for (const runtime of [process.execPath, process.env.OTHER_NODE, tool('bun')].filter(Boolean)) {
    assert.equal(run(runtime, 'uploads.mjs'), '1000: whole, then refused\n20000000: whole, then refused\n', runtime)
  }
})

for (const [format, bundle] of [
  ['esm', 'bundle.mjs'],
  ['cjs', 'bundle.cjs'],
]) {
  test(`a minified esbuild bundle, as ${format}`, (t) => {
    const { run } = project(t)
    run(
      tool('esbuild'),
      'retried-call.mjs',
      '--bundle',
      '--minify',
      '--platform=node',
      `--format=${format}`,
      `--outfile=${bundle}`,
    )
    assert.equal(run(process.execPath, bundle), RETRIED)
  })
}
