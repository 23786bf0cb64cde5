import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Page } from './pages.ts'

/** A heading's anchor, as GitHub makes it. */
export function slugify(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-')
}

function anchorsOf({ prose }: Page): string[] {
  return Array.from(prose.matchAll(/^#+ (.*)$/gm), ([, heading]) => slugify(heading))
}

/** The links that lead to no file, or to no heading of a page. */
export function findBrokenLinks(pages: readonly Page[]): string[] {
  return pages.flatMap(({ path, prose }) =>
    Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)).flatMap(([, file, anchor]) => {
      const target = file === '' ? path : join(dirname(path), file)
      if (!existsSync(target)) return `${path}: there is no ${target}`
      const page = pages.find((other) => other.path === target)
      return anchor === '' || (page && anchorsOf(page).includes(anchor)) ? [] : `${path}: ${target} has no #${anchor}`
    }),
  )
}
