import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Block, Page } from './pages.ts'

/** A project with the current Colyseus, which the checkout lacks. The programs that need it run there, and no others. */
const COLYSEUS_PROJECT = process.env.BITPLAY_COLYSEUS_PROJECT
/** Inside the package or that project, so that `bitplay` is the built one, as its users get it. */
const SCRATCH = resolve(COLYSEUS_PROJECT ?? '.ci/docs', 'out')
const EXAMPLES = 'docs/examples'
/** What the pages' programs may read from their working folder. */
const FILES = 'docs/files'
export const LANGUAGES = ['ts', 'tsx']
const MARKS = ['continued', 'next', 'no-run']

/** A folder with a `main.ts`, which runs there. */
interface Program {
  readonly place: string
  readonly folder: string
  readonly runs: boolean
  /** The lines that it must print, in this order, among any others. */
  readonly promised: readonly string[]
}

/** A comment after a `console.log` says what it prints. */
const promisesIn = (code: string): string[] =>
  Array.from(code.matchAll(/console\.log\(.*\) \/\/ (.*)$/gm), ([, line]) => line)

const belongsHere = (code: string): boolean => code.includes("from '@colyseus/sdk'") === Boolean(COLYSEUS_PROJECT)

function writeBlock(root: string, { place, marks, language }: Block, code: string): Program | [] {
  const unknown = marks.find((mark) => !MARKS.includes(mark))
  if (unknown) throw new Error(`${place}: a block can be ${MARKS.join(' or ')}, but not ${unknown}`)
  if (!belongsHere(code)) return []
  const folder = join(SCRATCH, place.replace(/\W/g, '-'))
  cpSync(join(root, FILES), folder, { recursive: true })
  writeFileSync(join(folder, `main.${language}`), code)
  return { place, folder, runs: !marks.includes('no-run'), promised: promisesIn(code) }
}

/** A `continued` block goes on from the last one that is not. A `next` block is part of the one before it. */
function writeBlocks(root: string, { blocks }: Page): Program[] {
  const joined: Block[] = []
  for (const block of blocks.filter(({ language }) => LANGUAGES.includes(language))) {
    const first = block.marks.includes('next') ? joined.pop() : undefined
    joined.push(first ? { ...first, code: first.code + block.code } : block)
  }
  let opening = ''
  return joined.flatMap((block) => {
    if (block.marks.includes('continued')) return writeBlock(root, block, opening + block.code)
    opening = block.code
    return writeBlock(root, block, block.code)
  })
}

function copyExample(root: string, name: string): Program {
  const folder = join(SCRATCH, name)
  cpSync(join(root, EXAMPLES, name), folder, { recursive: true })
  return { place: join(EXAMPLES, name), folder, runs: true, promised: [] }
}

function compile(): string[] {
  cpSync('.ci/docs/tsconfig.blocks.json', join(SCRATCH, 'tsconfig.json'))
  const { status, stdout } = spawnSync('npx', ['tsc', '-p', SCRATCH], { encoding: 'utf8' })
  return status === 0 ? [] : [stdout]
}

function run({ place, folder, promised }: Program): string[] {
  const { status, stdout, stderr } = spawnSync('node', ['main.js'], { cwd: folder, encoding: 'utf8', timeout: 120_000 })
  if (status !== 0) return [`${place} failed, or did not end:\n${stderr}`]
  const printed = stdout.split('\n')
  let from = 0
  const missing = promised.find((line) => (from = printed.indexOf(line, from) + 1) === 0)
  return missing === undefined ? [] : [`${place} promises "${missing}", but prints:\n${stdout}`]
}

/** Compiles the pages' TypeScript and the examples under `root`, runs them, and says what went wrong. */
export function findProgramFaults(pages: readonly Page[], isWanted: (place: string) => boolean, root = '.'): string[] {
  rmSync(SCRATCH, { recursive: true, force: true })
  mkdirSync(SCRATCH)
  const examples = readdirSync(join(root, EXAMPLES), { withFileTypes: true })
    .filter((entry) => !COLYSEUS_PROJECT && entry.isDirectory() && isWanted(join(EXAMPLES, entry.name)))
    .map(({ name }) => copyExample(root, name))
  const programs = [
    ...pages.filter(({ path }) => isWanted(path)).flatMap((page) => writeBlocks(root, page)),
    ...examples,
  ]
  if (programs.length === 0) return COLYSEUS_PROJECT ? ['No program uses the current Colyseus'] : []
  const runnable = programs.filter(({ runs }) => runs)
  console.log(`Compiling ${programs.length} programs, and running ${runnable.length} of them`)
  return [...compile(), ...runnable.flatMap(run)]
}
