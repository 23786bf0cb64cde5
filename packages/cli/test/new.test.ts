import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { writeProject } from '../src/new/project.ts'
import { bitplay } from './bitplay.ts'

const TEMPLATE = fileURLToPath(new URL('../template', import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'bitplay-new-'))
afterAll(() => rmSync(scratch, { recursive: true }))

const text = (...path) => readFileSync(join(...path), 'utf8')
const json = (...path) => JSON.parse(text(...path))

function makeFolder(name, files) {
  const folder = join(scratch, name)
  mkdirSync(folder)
  for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), content)
  return folder
}

/** Like an installed bitplay, it has a `prepare` that cannot run. */
const installed = makeFolder('installed package', {
  'package.json': JSON.stringify({
    name: 'bitplay',
    version: '1.2.3',
    files: ['dist'],
    scripts: { prepare: 'exit 1' },
  }),
  LICENSE: '',
  'README.md': '',
})
cpSync(TEMPLATE, join(installed, 'dist/template'), { recursive: true })

test('a project has its name, its dot files, its picture unharmed, and the package that made it', async () => {
  const folder = join(scratch, 'my games', 'Space-Duel')
  await writeProject(folder, installed)
  const { name, dependencies } = json(folder, 'package.json')
  expect(name).toBe('space-duel')
  expect(text(folder, 'index.html')).toContain('<title>space-duel</title>')
  expect(text(folder, '.gitignore')).toContain('node_modules')
  expect(readFileSync(join(folder, 'assets/tiles.png')).equals(readFileSync(join(TEMPLATE, 'assets/tiles.png')))).toBe(
    true,
  )
  execFileSync('tar', ['-xzf', dependencies.bitplay.replace('file:', '')], { cwd: folder })
  expect(json(folder, 'package/package.json')).toEqual({ name: 'bitplay', version: '1.2.3', files: ['dist'] })
  expect(readdirSync(join(folder, 'package/dist/template'))).toEqual(readdirSync(TEMPLATE))
})

test('a file that appears meanwhile is kept, and the rest is taken back', async () => {
  const folder = makeFolder('raced', { 'vite.config.ts': 'mine' })
  await expect(writeProject(folder, installed)).rejects.toThrow('EEXIST')
  expect(readdirSync(folder)).toEqual(['vite.config.ts'])
  expect(text(folder, 'vite.config.ts')).toBe('mine')
})

test.each(['notes.txt', '.hidden'])('a folder with %s is left alone', async (file) => {
  const folder = makeFolder(`with${file}`, { [file]: 'mine' })
  expect(await bitplay('new', folder)).toEqual({ code: 1, out: [], err: [expect.stringContaining('is not empty')] })
  expect(readdirSync(folder)).toEqual([file])
})

test.each([
  [[], 'takes one folder'],
  [['my', 'game'], 'but got 2'],
  [[''], 'cannot name a project'],
  [['my game'], '"my game" cannot name a project'],
  [['a"<b>'], 'cannot name a project'],
  [['two\nlines'], '"two\\u{a}lines" cannot'],
  [['.game'], 'cannot name a project'],
  [['node_modules'], 'cannot name a project'],
  [['x'.repeat(215)], 'cannot name a project'],
  [['installed package/LICENSE'], 'is a file'],
  [['game', '--force'], "Unknown option '--force'; try bitplay new --help"],
])('new %j is refused in one line', async (args, message) => {
  const paths = args.map((arg) => (arg === '' || arg.startsWith('-') ? arg : join(scratch, arg)))
  expect(await bitplay('new', ...paths)).toEqual({ code: 1, out: [], err: [expect.stringContaining(message)] })
  expect(existsSync(join(scratch, 'game'))).toBe(false)
})

test('the game is under 300 lines, with its test and its settings', () => {
  const files = readdirSync(TEMPLATE, { recursive: true }).filter((file) => file.endsWith('.ts'))
  expect(files).toContain(join('src', 'game.ts'))
  expect(files.flatMap((file) => text(TEMPLATE, file).trimEnd().split('\n')).length).toBeLessThan(300)
})

test('a project gets the versions that the template is checked with', () => {
  const { dependencies, devDependencies } = json(TEMPLATE, 'package.json.template')
  const { bitplay: _, ...theirs } = { ...dependencies, ...devDependencies }
  const ours = ['../../../package.json', '../package.json'].map((file) => json(TEMPLATE, file).devDependencies)
  expect(Object.assign({}, ...ours)).toMatchObject(theirs)
})

test('the map has no warnings', async () => {
  const { code, out } = await bitplay('level', join(TEMPLATE, 'assets/map.json'))
  expect([code, out.filter((line) => line.startsWith('warning'))]).toEqual([0, []])
})
