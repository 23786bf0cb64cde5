// Links are written for a git host, where they may lead to any file of the checkout. The site takes a copy of those.
import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import type { MarkdownEnv, MarkdownRenderer } from 'vitepress'
import { PAGES, ROOT, routeOf } from './pages.ts'

const linkedFiles = new Set<string>()

const isFolder = (path: string): boolean => statSync(ROOT + path).isDirectory()

/** Servers hide names that begin with a dot, and take `.ts` for a video. */
function addressOf(path: string): string {
  return posix.join('/source', path.replace(/(^|\/)\./g, '$1')) + (isFolder(path) ? '/index.html' : '.txt')
}

function resolveLink(page: string, href: string): [name: string, value: string][] {
  const [file, hash = ''] = href.split(/(?=#)/)
  const path = posix.join(posix.dirname(page), file)
  const target = [path, posix.join(path, 'README.md')].find((candidate) => PAGES.includes(candidate))
  if (target) return [['href', `/${routeOf(target)}${hash}`]]
  linkedFiles.add(path)
  // Either attribute keeps the router away. A sample level is saved under its own name.
  const opening: [string, string] = path.startsWith('docs/files/')
    ? ['download', posix.basename(path)]
    : ['target', '_self']
  return [['href', addressOf(path)], opening]
}

/** Points each relative link at its page's route, or at the copy of its file. */
export function linkAsOnGitHost(md: MarkdownRenderer): void {
  md.core.ruler.push('git-host-links', ({ tokens, env }) => {
    const { relativePath } = env as MarkdownEnv
    const page = PAGES.find((path) => path === relativePath || routeOf(path) === relativePath)
    if (!page) throw new Error(`${relativePath} is outside the manual's folders`)
    for (const token of tokens.flatMap(({ children }) => children ?? [])) {
      const href = token.attrGet('href')
      if (!href || /^(#|\w+:)/.test(href)) continue
      for (const [name, value] of resolveLink(page, href)) token.attrSet(name, value)
    }
  })
}

/** Copies the files that the pages link to. A folder gets a list of its own. */
export function copyLinkedFiles(outDir: string): void {
  for (const path of linkedFiles) {
    const copy = join(outDir, addressOf(path))
    mkdirSync(join(copy, '..'), { recursive: true })
    if (!isFolder(path)) {
      cpSync(ROOT + path, copy)
      continue
    }
    const children = readdirSync(ROOT + path).map((name) => posix.join(path, name))
    for (const child of children) linkedFiles.add(child)
    const items = children.map((child) => `<li><a href="${addressOf(child)}">${child}</a></li>`)
    writeFileSync(copy, `<!doctype html><title>${path}</title><ul>${items.join('')}</ul>`)
  }
}
