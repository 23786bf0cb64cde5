import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Page } from './pages.ts'

const FOLDER = join('docs', 'reference')

/** The built file of each published entry. The main entry is also `./gameplay`, so it comes once. */
function readEntries(): string[] {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: Record<string, string> }
  return [...new Set(Object.values(exports))].filter((file) => file.endsWith('.js'))
}

/** The words of the inline code. A name that only a program uses has not been explained. */
function namesIn({ prose }: Page): string[] {
  return Array.from(prose.matchAll(/`[^`]+`/g)).flatMap(([code]) => code.match(/\w+/g) ?? [])
}

/** The entries without a page of their name, and the exported values that no reference page names. */
export async function findReferenceGaps(pages: readonly Page[]): Promise<string[]> {
  const reference = pages.filter(({ path }) => dirname(path) === FOLDER)
  const named = new Set(reference.flatMap(namesIn))
  const gaps = readEntries().map(async (file) => {
    const page = join(FOLDER, `${basename(file, '.js')}.md`)
    if (!reference.some(({ path }) => path === page)) return [`${page}: the entry ${file} has no page`]
    const values = Object.keys((await import(pathToFileURL(file).href)) as object)
    return values.filter((name) => !named.has(name)).map((name) => `${page}: no reference page names ${name}`)
  })
  return (await Promise.all(gaps)).flat()
}
