import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import type { DefaultTheme } from 'vitepress'
import { HOME, PAGES, ROOT, routeOf } from './pages.ts'

const read = (page: string): string => readFileSync(ROOT + page, 'utf8')
const linkTo = (page: string): string => `/${routeOf(page).replace(/(index)?\.md$/, '')}`

/** Each section of the home page is a group, and each link there an item. */
const groups = read(HOME)
  .split(/^## /m)
  .slice(1)
  .map((section) => ({
    text: section.slice(0, section.indexOf('\n')),
    items: Array.from(section.matchAll(/\[([^\]]+)\]\(([^)#]+\.md)\)/g), ([, text, file]) => ({
      text,
      link: linkTo(posix.join('docs', file)),
    })),
  }))

const listed = new Set(groups.flatMap(({ items }) => items.map(({ link }) => link)))
const unlisted = PAGES.filter((page) => page !== HOME && !listed.has(linkTo(page))).map((page) => ({
  text: /^# (.*)/m.exec(read(page))?.[1] ?? page,
  link: linkTo(page),
}))

/** The home page's contents, and then any page that those leave out. */
export const sidebar: DefaultTheme.SidebarItem[] = [...groups, { text: 'More', items: unlisted }]
  .filter(({ items }) => items.length > 0)
  .map((group) => ({ ...group, collapsed: false }))
