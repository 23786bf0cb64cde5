import { readdirSync } from 'node:fs'
import { posix } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const HOME = 'docs/README.md'

/** The site's pages, as paths from the root of the checkout. */
export const PAGES = ['docs', 'benchmarks']
  .flatMap((folder) =>
    readdirSync(ROOT + folder, { recursive: true, encoding: 'utf8' }).map((file) =>
      posix.join(folder, file.replaceAll('\\', '/')),
    ),
  )
  .filter((path) => path.endsWith('.md') && !/\/(api|node_modules)\//.test(path))
  .sort()

/** Where a page lies in the site. A folder's README is its index, as on a git host. */
export function routeOf(page: string): string {
  return page.replace(/^docs\//, '').replace(/README\.md$/, 'index.md')
}
