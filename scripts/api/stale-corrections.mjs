// A correction that names nothing in the description is a typo, or was outdated by a newer server.
import * as corrections from './corrections.mjs'

/** @param {import('./description.mjs').Description} description */
export function staleCorrections({ operations, definitions }) {
  const { NULLABLE, OMITTED, FORGEJO_ONLY, REQUIRED, OTHER_IN_GITEA, ...keyedByName } = corrections
  const known = new Set([
    ...operations.flatMap(({ route, query }) => {
      const [, path] = route.split(' ')
      return [route, path, ...query.map(({ name }) => `${path}?${name}`)]
    }),
    ...Object.entries(definitions).flatMap(([name, { properties = {} }]) => [
      name,
      ...Object.keys(properties).map((field) => `${name}.${field}`),
    ]),
  ])
  const fields = [NULLABLE, OMITTED, FORGEJO_ONLY, REQUIRED]
    .flatMap((table) => Object.entries(table))
    .flatMap(([name, list]) => list.match(/\S+/g)?.map((field) => `${name}.${field}`) ?? name)
  const others = Object.values(keyedByName).flatMap((table) => Object.keys(table))
  return [...fields, ...OTHER_IN_GITEA, ...others].filter((name) => !known.has(name))
}
