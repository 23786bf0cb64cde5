import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig, type MarkdownRenderer } from 'vitepress'
import { slugify } from '../../.ci/docs/links.ts'
import { copyLinkedFiles, linkAsOnGitHost } from './links.ts'
import { HOME, PAGES, ROOT, routeOf } from './pages.ts'
import { sidebar } from './sidebar.ts'

const API = 'reference/api'
const DESCRIPTION = 'Teams, combat, inventory, spawning, respawn and locked doors'
const HERO = {
  name: 'bitplay',
  text: 'Gameplay for bitECS',
  tagline: `${DESCRIPTION}. Bring your own renderer.`,
  actions: [
    { text: 'Install', link: '/start/install' },
    { text: 'Your first game', link: '/start/first-game', theme: 'alt' },
    { text: 'The five ideas', link: '/start/five-ideas', theme: 'alt' },
  ],
}

function drawDiagrams(md: MarkdownRenderer): void {
  const fence = md.renderer.rules.fence!
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const { info, content } = tokens[index]
    return info === 'mermaid' ? `<Diagram source="${md.utils.escapeHtml(content)}" />` : fence(tokens, index, ...rest)
  }
}

export default defineConfig({
  title: 'bitplay',
  description: DESCRIPTION,
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  // The whole checkout, since a page may lie beside the code that it describes.
  srcDir: '..',
  srcExclude: ['README.md', 'packages/**', 'docs/reference/api/**'],
  rewrites: Object.fromEntries(PAGES.map((page) => [page, routeOf(page)])),
  markdown: {
    anchor: { slugify },
    config: (md) => void md.use(linkAsOnGitHost).use(drawDiagrams),
  },
  themeConfig: {
    nav: [
      { text: 'Start', link: '/start/install', activeMatch: '^/start/' },
      { text: 'Guides', link: '/guides/engine', activeMatch: '^/guides/' },
      { text: 'Reference', link: '/reference/core', activeMatch: '^/reference/' },
      // With a target, the router leaves TypeDoc's pages to the browser.
      { text: 'API', link: `/${API}/index.html`, target: '_self' },
    ],
    sidebar,
    outline: [2, 3],
    search: { provider: 'local' },
  },
  // The search index is one large chunk, which loads at the first search.
  vite: { build: { chunkSizeWarningLimit: 2000 } },
  // Set here, because a git host shows front matter as a table.
  transformPageData({ filePath, frontmatter }) {
    if (filePath === HOME) Object.assign(frontmatter, { layout: 'home', hero: HERO })
  },
  buildEnd({ outDir }) {
    cpSync(join(ROOT, 'docs', API), join(outDir, API), { recursive: true })
    copyLinkedFiles(outDir)
  },
})
