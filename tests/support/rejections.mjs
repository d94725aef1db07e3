// Holds a rejection against what the fault proxy did to that very request.

/** Writes that are safe to repeat. They are not verified, so a timeout ends them even when they have landed. */
const isRepeatable = ({ method, url }) =>
  ['PATCH', 'DELETE'].includes(method) || /\/issues\/\d+\/labels$/.test(url.split('?')[0])

function matchesFault({ code, status }, fault) {
  if (fault.startsWith('stall')) return code === 'TIMEOUT'
  if (fault.startsWith('502')) return code === 'HTTP' && status === 502
  return fault !== '' && code === 'NETWORK'
}

/**
 * Why a client with these options had to reject, or `undefined` if the faults give it no excuse.
 * 'unclear' is a lost write that its verification could not settle, which must stay rare.
 */
export function causeOf(error, proxy, { recoverWrites, retries = 3, requestTimeoutMs }) {
  const attempts = proxy.attemptsOf(error.requestId)
  const last = attempts.at(-1)
  if (error.name !== 'ForgejoError' || !last) return undefined
  // The client's clock starts a little before the proxy's.
  const isSlow = ({ serverMs }) => serverMs > requestTimeoutMs * 0.8
  if (error.code === 'TIMEOUT' && isSlow(last)) return 'slow server'
  // Of two uploads to one issue at once, Forgejo stores both and answers one with 500.
  if (!recoverWrites && error.status === 500 && /\/issues\/\d+\/assets$/.test(error.path)) return 'needs recoverWrites'
  // With half its body, a 404 or a conflict cannot be told from a proxy's.
  if (last.fault === 'cut' && error.code === 'HTTP' && error.status === last.status) return 'cut refusal'
  // A write that is cut off can be left half done.
  if (
    attempts.some(({ fault }) => fault === 'cut both') &&
    error.code !== 'NETWORK' &&
    !matchesFault(error, last.fault)
  ) {
    return error.outcome === 'not-applied' ? undefined : 'unclear'
  }
  if (!matchesFault(error, last.fault)) return undefined
  if (attempts.length > retries)
    return attempts.some((one) => one.fault !== 'cut both' && isSlow(one)) ? 'slow server' : 'no retries left'
  if (last.method === 'GET') return undefined
  if (last.fault === 'stall before' || (last.fault === 'stall after' && isRepeatable(last))) return 'timeout'
  // The server refused it, so there is nothing to find, and the client never heard that.
  if (last.fault === 'stall after' && last.status >= 400) return 'timeout'
  if (!recoverWrites && /^(502|cut$)/.test(last.fault)) return 'needs recoverWrites'
  return error.outcome === 'not-applied' || isRepeatable(last) ? undefined : 'unclear'
}

/** One line for a report. */
export const describe = (error, proxy) =>
  `${error.message} [${error.outcome}; faults: ${proxy.attemptsOf(error.requestId).map(({ fault }) => fault || 'none')}]`
