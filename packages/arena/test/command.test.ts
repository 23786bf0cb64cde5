import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, describe, expect, test } from 'vitest'
import { play } from '../src/cli/play.ts'

const folder = mkdtempSync(join(tmpdir(), 'arena-'))
afterAll(() => rmSync(folder, { recursive: true }))

async function run(...args) {
  const out = []
  const remarks = []
  const code = await play(args, { print: (line) => out.push(line), remark: (line) => remarks.push(line) })
  return { code, out: out.join('\n'), remarks }
}

function file(name, text) {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

function ownMapWith(name, keep) {
  const map = JSON.parse(readFileSync(new URL('../maps/outpost.json', import.meta.url), 'utf8'))
  map.layers[1].objects = map.layers[1].objects.filter(keep)
  return file(name, JSON.stringify(map))
}

describe('a match', () => {
  test('with no options goes through every package', async () => {
    const { code, out } = await run('--json')
    const summary = JSON.parse(out)
    expect(code).toBe(0)
    const counts = ['kills', 'respawns', 'bagsDropped', 'bagsLooted', 'doorsOpened', 'doorsUnlocked']
    expect(counts.filter((count) => summary[count] > 0)).toEqual(counts)
    expect(summary.redScore + summary.blueScore).toBe(summary.kills)
  })

  test('is the same for one seed, and differs for another', async () => {
    const feed = async (seed) => (await run('--seconds', '30', '--seed', seed)).out.split('\n\n')[0]
    const first = await feed('a')
    expect(first).toMatch(/\d:\d\d {2}red-\d killed blue-\d/)
    expect(await feed('a')).toBe(first)
    expect(await feed('b')).not.toBe(first)
  })

  test('takes a seed that begins with a dash', async () => {
    const { out } = await run('--seed', '-5', '--seconds', '1', '--json')
    expect(JSON.parse(out).seed).toBe('-5')
  })

  test('has more spawns in view with random starts than with the safest', async () => {
    const map = ownMapWith('starts.json', ({ type }) => type !== 'respawn')
    const share = async (...flags) => JSON.parse((await run(map, '--json', ...flags)).out).spawnsInViewShare
    expect(await share('--random-starts')).toBeGreaterThan((await share()) + 0.1)
  })

  test('that is saved and loaded ends as one that was never stopped', async () => {
    const path = join(folder, 'half.sav')
    await run('--seconds', '21.5', '--seed', 'x', '--bots', '6', '--save', path)
    const resumed = await run('--seconds', '18.5', '--load', path, '--save', path, '--json')
    const whole = await run('--seconds', '40', '--seed', 'x', '--bots', '6', '--json')
    expect(JSON.parse(whole.out).hash).toMatch(/^[0-9a-f]{16}$/)
    expect(resumed.out).toBe(whole.out)
    expect(readdirSync(folder).filter((name) => name.startsWith('half'))).toEqual(['half.sav'])
  })

  test('saved on one map does not load on another', async () => {
    const path = join(folder, 'other.sav')
    const map = JSON.parse(
      readFileSync(
        ownMapWith('other.json', () => true),
        'utf8',
      ),
    )
    map.layers[0].data[0] = 0
    await run(file('other.json', JSON.stringify(map)), '--seconds', '1', '--save', path)
    expect(await run('--load', path)).toMatchObject({ code: 1, remarks: [expect.stringMatching(/give the map/)] })
  })

  test('that the first release saved goes on with its score, and its bots fight', async () => {
    const path = fileURLToPath(new URL('saves/first-release.sav', import.meta.url))
    const soon = await run('--load', path, '--seconds', '0.1', '--json')
    expect(JSON.parse(soon.out)).toMatchObject({ seed: '1', bots: 4, kills: 5, redScore: 2, blueScore: 3 })
    expect(soon.remarks).toEqual([])
    const later = await run('--load', path, '--seconds', '30')
    expect(later.out).toMatch(/red-\d killed blue-\d/)
  })

  test('of capture the flag counts captures, and is saved and replayed with its mode', async () => {
    const [saved, recorded] = ['ctf.sav', 'ctf.rec'].map((name) => join(folder, name))
    const ctf = (...args) => run('--mode', 'CTF', ...args)
    const whole = await ctf('--bots', '3', '--seconds', '60', '--record', recorded)
    const captures = (team) => whole.out.match(new RegExp(`${team}-\\d captured`, 'g'))?.length ?? 0
    expect(captures('red') + captures('blue')).toBeGreaterThan(0)
    expect(whole.out).toContain(`red ${captures('red')}, blue ${captures('blue')}`)
    expect((await ctf('--replay', recorded)).out).toBe(whole.out)
    await ctf('--bots', '3', '--seconds', '25', '--save', saved)
    expect((await ctf('--seconds', '35', '--load', saved)).out.slice(-16)).toBe(whole.out.slice(-16))
    for (const args of [
      ['--load', saved],
      ['--replay', recorded],
    ])
      expect((await run(...args)).remarks).toEqual([expect.stringContaining('--mode ctf')])
  })

  test('of capture the flag on a map without flags says where it puts them', async () => {
    const map = ownMapWith('bare.json', ({ type }) => type !== 'flag')
    const { out, remarks } = await run(map, '--mode', 'ctf', '--bots', '2', '--seconds', '40')
    expect(out).toMatch(/took the (red|blue) flag/)
    expect(remarks.join()).toMatch(/no flag of team.red.*no flag of team.blue/)
  })

  test('takes names for zones, chests, capture points and flags', async () => {
    const map = JSON.parse(
      readFileSync(
        ownMapWith('named.json', () => true),
        'utf8',
      ),
    )
    const { objects } = map.layers[1]
    for (const flag of objects.filter(({ type }) => type === 'flag')) Object.assign(flag, { type: 'banner', name: '' })
    const properties = [{ name: 'loot', type: 'string', value: 'gems' }]
    for (const [index, type] of ['pool', 'box', 'hill'].entries())
      objects.push({ id: 90 + index, type, name: '', x: 240, y: 224, width: 32, height: 16, properties })
    const names = 'banner=flag,pool=zone,box=chest,hill=capturePoint'
    const args = [file('named.json', JSON.stringify(map)), '--names', names, '--mode', 'ctf', '--seconds', '1']
    expect(await run(...args)).toMatchObject({ code: 0, remarks: [] })
  })

  test.skipIf(!process.env.BITPLAY_LEVELS)("plays on another game's map", async () => {
    const map = join(process.env.BITPLAY_LEVELS, 'tosios-gigantic.json')
    const { code, out } = await run(map, '--bots', '16', '--seconds', '20', '--json')
    expect(code).toBe(0)
    expect(JSON.parse(out).bagsLooted).toBeGreaterThan(0)
  })
})

test('--help lists the flags and plays nothing', async () => {
  const { code, out } = await run('--help')
  expect(code).toBe(0)
  expect(out).toMatch(/--bots.*--seconds.*--seed.*--json/s)
  expect(out).not.toContain('killed')
})

test.each([
  ['a missing file', () => [join(folder, 'absent.json')], /absent\.json: no such file/],
  ['a folder', () => [folder], /folder/],
  ['a file that is no JSON', () => [file('notes.txt', 'hello\nthere')], /notes\.txt/],
  ['JSON that is no map', () => [file('list.json', '[1, 2]')], /list\.json/],
  ['a map without starts', () => [ownMapWith('empty.json', ({ type }) => type !== 'start')], /no starts/],
  ['a map with starts for one team', () => [ownMapWith('red.json', ({ name }) => name.startsWith('red'))], /blue team/],
  ['a file that is no save', () => ['--load', file('text.sav', 'hello')], /text\.sav: .*no bitplay save/],
  ['a save into a missing folder', () => ['--save', join(folder, 'absent', 'a.sav')], /no such file or folder/],
  ['a seed for a loaded match', () => ['--load', 'a.sav', '--seed', '2'], /--seed cannot go with --load/],
  ['an unknown mode', () => ['--mode', 'flag'], /--mode must be tdm .* or ctf .*"flag"/],
  [
    'flags with one place to stand',
    () => [ownMapWith('one.json', ({ name }) => name === 'field-1'), '--mode', 'ctf'],
    /flags must be 4 tiles apart/,
  ],
  ['two maps', () => ['a.json', 'b.json'], /one map/],
  ['an unknown flag', () => ['--bot', '4'], /Unknown option '--bot'/],
  ['a flag without its value', () => ['--seed', '--json'], /forget to specify the option argument for '--seed'/],
  ['a value for a switch', () => ['--json=no'], /'--json' does not take an argument/],
  ['half a bot', () => ['--bots', '2.5'], /--bots must be a whole number.*"2\.5"/],
  ['a negative length', () => ['--seconds', '-1'], /--seconds must be/],
  ['a length in words', () => ['--seconds', 'long'], /--seconds must be/],
])('%s gets one clear line', async (_, args, message) => {
  const { code, out, remarks } = await run(...args())
  expect(code).toBe(1)
  expect(out).toBe('')
  expect(remarks).toEqual([expect.stringMatching(message)])
  expect(remarks[0]).not.toContain('\n')
})

test('the process exits non-zero with no stack trace', () => {
  const cwd = new URL('../../..', import.meta.url)
  const { status, stderr } = spawnSync('npm', ['start', '--silent', '--', '--nope'], { cwd, encoding: 'utf8' })
  expect(status).toBe(1)
  expect(stderr).toBe("arena: Unknown option '--nope' (see --help)\n")
})

describe('a recording', () => {
  test('of a 10-minute match replays to the same hash', async () => {
    const path = join(folder, 'match.rec')
    const played = await run('--seconds', '600', '--seed', 'reel', '--record', path, '--json')
    const replayed = await run('--replay', path, '--json')
    expect(JSON.parse(played.out)).toMatchObject({ seconds: 600, hash: expect.any(String) })
    expect([replayed.code, replayed.out]).toEqual([0, played.out])
  })

  test('changes no match, and says where one with other rules goes its own way', async () => {
    const path = join(folder, 'short.rec')
    const recorded = await run('--seconds', '30', '--record', path, '--json')
    expect(recorded.out).toBe((await run('--seconds', '30', '--json')).out)
    const { code, remarks } = await run('--replay', path, '--random-starts', '--json')
    expect([code, remarks.at(-1)]).toEqual([1, expect.stringMatching(/went its own way by step \d+.*For .* is /)])
    expect((await run('--replay', file('text.rec', 'hello'))).remarks[0]).toContain('no bitplay recording')
  })
})
