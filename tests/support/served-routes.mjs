// Which routes the server under test has, by its own description.
import { NAME, VERSION } from './server-binary.mjs'

/** Servers name the same placeholder differently. */
export const shape = (route) => route.replace(/{.+?}/g, '{}')

/** Resolves each `{ route, parameters }`, and `unlessServed(route)`: a test's options, which skip a missing route. */
export async function servedRoutes(server) {
  const { paths } = await (await fetch(new URL('/swagger.v1.json', server.base))).json()
  const served = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [] }]) => ({
      route: `${method.toUpperCase()} ${path}`,
      parameters,
    })),
  )
  const shapes = new Set(served.map(({ route }) => shape(route)))
  const unlessServed = (route) => (shapes.has(shape(route)) ? {} : { skip: `${NAME} ${VERSION}: it has no such route` })
  return { served, unlessServed }
}
