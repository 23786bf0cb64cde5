import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { renameSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const HERE = fileURLToPath(new URL('.', import.meta.url))
const ROOT = join(HERE, '..', '..')
const CACHE = join(ROOT, 'node_modules', '.cache', 'bitplay-bench')

/** An earlier commit's package, with a copy of today's benchmarks inside, where `bitplay` means that package. */
export interface EarlierBuild {
  /** The commit's short hash. */
  readonly name: string
  /** The URL of the copy's folder. */
  readonly benchmarks: string
  /** What its `bitplay` exports. */
  readonly exports: readonly string[]
}

const git = (...args: string[]): string => execFileSync('git', args, { cwd: ROOT, encoding: 'utf8' }).trim()

function resolveCommit(revision: string): string {
  try {
    return git('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`)
  } catch {
    throw new Error(`--against must name a commit of this repository, but got "${revision}"`)
  }
}

/** Links the commit's own workspaces. Every other package is found further up, among today's. */
function linkPackages(folder: string): void {
  for (const workspace of readdirSync(join(folder, 'packages'))) {
    const source = join(folder, 'packages', workspace)
    const { name } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')) as { name: string }
    const link = join(folder, 'node_modules', name)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(source, link, 'junction')
  }
}

/** Builds elsewhere and then renames, so that the cache never holds half a build. */
function build(commit: string, destination: string): void {
  console.error(`Building ${commit}`)
  mkdirSync(CACHE, { recursive: true })
  const folder = mkdtempSync(join(CACHE, 'building-'))
  try {
    git('archive', '--output', join(folder, 'source.tar'), commit)
    execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder })
    linkPackages(folder)
    const shell = process.platform === 'win32'
    execFileSync('npm', ['run', '-s', 'build', '--', '--no-dts'], { cwd: folder, stdio: ['ignore', 2, 2], shell })
    for (const entry of readdirSync(folder)) {
      if (entry !== 'dist' && entry !== 'package.json') rmSync(join(folder, entry), { recursive: true })
    }
    renameSync(folder, destination)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Builds a commit, unless the cache has it. */
export async function prepareEarlierBuild(revision: string): Promise<EarlierBuild> {
  const commit = resolveCommit(revision)
  const folder = join(CACHE, commit)
  if (!existsSync(folder)) build(commit, folder)
  // With a bitECS of its own, neither build runs code that V8 compiled for the other.
  const copies = { [join(ROOT, 'node_modules', 'bitecs')]: 'node_modules/bitecs', [HERE]: 'benchmarks' }
  for (const [source, path] of Object.entries(copies)) {
    rmSync(join(folder, path), { recursive: true, force: true })
    cpSync(source, join(folder, path), { recursive: true, dereference: true })
  }
  const urlOf = (path: string): string => pathToFileURL(join(folder, path)).href
  const exports = Object.keys((await import(urlOf('dist/gameplay.js'))) as object)
  return { name: git('rev-parse', '--short', commit), benchmarks: urlOf('benchmarks/'), exports }
}
