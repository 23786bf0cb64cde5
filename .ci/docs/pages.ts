import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A fenced block of a page. */
export interface Block {
  /** `page:line` of its fence. */
  readonly place: string
  readonly language: string
  /** The words after the language. */
  readonly marks: readonly string[]
  readonly code: string
}

export interface Page {
  /** From the repository's root. */
  readonly path: string
  /** Without the fenced blocks. */
  readonly prose: string
  readonly blocks: readonly Block[]
}

const FENCE = /^```(.*)\n([^]*?)^```$/gm

function parsePage(path: string, text: string): Page {
  const blocks = Array.from(text.matchAll(FENCE), ({ 1: info, 2: code, index }): Block => {
    const [language, ...marks] = info.split(' ')
    return { place: `${path}:${text.slice(0, index).split('\n').length}`, language, marks, code }
  })
  return { path, prose: text.replace(FENCE, ''), blocks }
}

/** The `readmes` and the manual of the checkout at `root`. */
export function readPages(root = '.', readmes = ['README.md']): Page[] {
  const manual = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md') && !file.startsWith(join('reference', 'api')))
    .map((file) => join('docs', file))
  return [...readmes, ...manual.sort()].map((path) => parsePage(path, readFileSync(join(root, path), 'utf8')))
}
