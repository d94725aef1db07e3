// A script rides out a reset, a 502 and a cut body, then fails closed on a 403.
import { createApi, ForgejoError } from '../pkg/forgejo-api.mjs'
import { startFlakyServer } from './flaky-server.mjs'

const server = await startFlakyServer()
const api = createApi({ base: server.base, repository: 'acme/site', token: 'demo-token' })

try {
  console.log('Listing the ready issues:')
  const issues = await api.listIssues({ labels: 'ready' })
  for (const { number, title } of issues) console.log(`#${number} ${title}`)

  console.log('\nCommenting with a token that may not:')
  await api.addComment(issues[0].number, 'Peguei esta.')
} catch (error) {
  if (!(error instanceof ForgejoError && error.status === 403)) throw error
  console.log(`${error.message}\ncode: ${error.code}, attempts: ${error.attempts}, outcome: ${error.outcome}`)
} finally {
  server.stop()
}
