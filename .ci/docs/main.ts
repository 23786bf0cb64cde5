// Checks the README and the manual against the built package. Arguments limit it to the paths that contain one of them.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { findBrokenLinks } from './links.ts'
import { readPages, type Block } from './pages.ts'
import { findProgramFaults, LANGUAGES } from './programs.ts'
import { findReferenceGaps } from './reference.ts'

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8')) as { scripts: Record<string, string> }

/** Blocks that are no program. */
const DATA = ['css', 'json', 'mermaid', 'text']

function findShellFaults({ place, code }: Block): string[] {
  const { status, stderr } = spawnSync('bash', ['-n'], { input: code, encoding: 'utf8' })
  // After a `cd`, the scripts are another project's.
  const [inCheckout] = code.split(/\bcd /)
  const named = Array.from(inCheckout.matchAll(/npm run (?:-s )?([\w:-]+)/g), ([, name]) => name)
  const faults = named.filter((name) => !(name in scripts)).map((name) => `there is no script ${name}`)
  return (status === 0 ? faults : [stderr, ...faults]).map((fault) => `${place}: ${fault}`)
}

function findOtherFaults(block: Block): string[] {
  if (block.language === 'sh') return findShellFaults(block)
  return [...LANGUAGES, ...DATA].includes(block.language) ? [] : [`${block.place}: nothing checks this language`]
}

const filters = process.argv.slice(2)
const isWanted = (place: string): boolean => filters.length === 0 || filters.some((part) => place.includes(part))
const pages = readPages('.', ['README.md', 'benchmarks/README.md'])
const faults = [
  ...findBrokenLinks(pages).filter(isWanted),
  ...pages.flatMap(({ blocks }) => blocks.flatMap(findOtherFaults)).filter(isWanted),
  ...(await findReferenceGaps(pages)).filter(isWanted),
  ...findProgramFaults(pages, isWanted),
]
console.log(faults.length > 0 ? faults.join('\n') : 'The docs hold')
process.exitCode = faults.length > 0 ? 1 : 0
