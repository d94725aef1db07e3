// The long soak, beside a plain resend on the same seed. Usage: npm run soak -- [writes] [seed]
import { setTimeout as sleep } from 'node:timers/promises'
import { createApi as createPlain } from '../../bench/plain.mjs'
import { createApi } from '../../pkg/forgejo-api.mjs'
import { startGitea } from '../support/gitea.mjs'
import { soak, TIMEOUT_MS } from '../support/soak.mjs'

/** Sends again whenever fetch rejects, on the same schedule as ours. */
async function resendingFetch(url, init, attempt = 0) {
  try {
    return await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })
  } catch (error) {
    if (attempt === 3 || error.name === 'TimeoutError') throw error
    await sleep(300 * 2 ** attempt)
    return resendingFetch(url, init, attempt + 1)
  }
}

const [count = 1200, seed = 2027] = process.argv.slice(2).map(Number)
const gitea = await startGitea()
try {
  const ours = await soak(gitea, (options) => createApi({ ...options, requestTimeoutMs: TIMEOUT_MS, onRetry() {} }), {
    count,
    seed,
  })
  const plain = await soak(gitea, (options) => createPlain({ ...options, fetchImpl: resendingFetch }), { count, seed })
  console.table(
    Object.fromEntries(Object.keys(ours).map((key) => [key, { ours: ours[key], 'plain resend': plain[key] }])),
  )
  process.exitCode = ours.duplicates + ours.successWithoutWrite + ours.falseNotApplied > 0 ? 1 : 0
} finally {
  await gitea.stop()
}
