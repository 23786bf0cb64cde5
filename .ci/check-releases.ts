// Holds today's build to each release, as git history has it: its programs still compile and run, its names are still
// exported, and the saves that the tests open are still the ones that it stored.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readPages } from './docs/pages.ts'
import { findProgramFaults } from './docs/programs.ts'

const RELEASES = ['627566a']
const NAMES = '.ci/api/names.txt'
const SAVES = 'packages/save/test/fixtures'

function extract(release: string, root: string): void {
  const archive = join(root, 'release.tar')
  execFileSync('git', ['archive', '--output', archive, release, 'README.md', 'docs', NAMES, SAVES])
  execFileSync('tar', ['-xf', archive, '-C', root])
}

function findLostNames(root: string): string[] {
  const linesOf = (file: string): string[] => readFileSync(file, 'utf8').split('\n')
  const exported = new Set(linesOf(NAMES))
  return linesOf(join(root, NAMES)).flatMap((name) => (exported.has(name) ? [] : `${name} is no longer exported`))
}

function findChangedSaves(root: string): string[] {
  return readdirSync(join(root, SAVES))
    .filter((file) => file.endsWith('.sav'))
    .map((file) => join(SAVES, file))
    .filter((path) => !existsSync(path) || !readFileSync(path).equals(readFileSync(join(root, path))))
    .map((path) => `${path} was changed or removed`)
}

function findBreaks(release: string): string[] {
  const root = mkdtempSync(join(tmpdir(), 'bitplay-release-'))
  try {
    extract(release, root)
    const programs = findProgramFaults(readPages(root), () => true, root)
    return [...findLostNames(root), ...findChangedSaves(root), ...programs].map((fault) => `${release}: ${fault}`)
  } finally {
    rmSync(root, { recursive: true })
  }
}

const breaks = RELEASES.flatMap(findBreaks)
console.log(breaks.length > 0 ? breaks.join('\n') : 'What was released still works')
process.exitCode = breaks.length > 0 ? 1 : 0
