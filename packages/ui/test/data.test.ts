import * as bp from '@bitplay/gameplay'
import { addEntity } from 'bitecs'
import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import * as ui from '../src/index.ts'
import { Game } from './game.ts'

describe.each([
  ['the authority', false],
  ['a client', true],
])('without a page, on %s', (_, client) => {
  function play() {
    const game = new Game({ client, stocked: true })
    const foe = bp.createPlayer(game.server, { id: 'foe', team: 'team.blue' }).player
    const addRat = () => bp.addHealth(game.server, addEntity(game.server))
    game.step()
    return { game, foe, addRat }
  }

  test('the feed has the latest downs and deaths in which a player had a part', () => {
    const { game, foe, addRat } = play()
    let entries: readonly ui.KillFeedEntry[] = []
    ui.watchKillFeed(game.world, (now) => (entries = now), { lines: 3, duration: 2 })
    const lines = () => entries.map((it) => [it.attacker?.playerId, it.downed, it.victim.playerId, it.local])
    bp.kill(game.server, addRat(), { source: game.me })
    bp.kill(game.server, addRat(), { source: addRat() })
    bp.applyDamage(game.server, game.me, { amount: 500, source: foe })
    game.step(1)
    expect(lines()).toEqual([
      ['me', false, '', 'attacker'],
      ['foe', true, 'me', 'victim'],
    ])
    expect(ui.getStatusBar(game.world)?.bleedOut).toBeGreaterThan(0)
    bp.kill(game.server, foe, { source: foe })
    bp.kill(game.server, addRat(), { source: game.other })
    game.step()
    expect(lines().map(([attacker]) => attacker)).toEqual(['foe', undefined, 'other'])
    game.step(1.5)
    expect(entries).toHaveLength(2)
    expect(() => ui.watchKillFeed(game.world, () => {}, { lines: 0 })).toThrow(/lines/)
  })

  test("a death has its own killer, and neither the last one's nor another's", () => {
    const { game, foe } = play()
    let killer: string | undefined
    ui.watchDeathScreen(game.world, (data) => (killer = data.killer?.playerId))
    bp.kill(game.server, game.me, { source: foe })
    bp.kill(game.server, foe, { source: game.other })
    game.step()
    expect(killer).toBe('foe')
    game.revive()
    game.step(20)
    game.die()
    expect(killer).toBeUndefined()
  })

  test('each watcher is called once for each change of its own data', () => {
    const { game } = play()
    const calls = { status: 0, inventory: 0, score: 0 }
    ui.watchStatusBar(game.world, () => calls.status++)
    ui.watchInventoryScreen(game.world, () => calls.inventory++)
    ui.watchScoreboardScreen(game.world, () => calls.score++)
    bp.giveItem(game.server, game.me, 'bread')
    game.step(0.5)
    expect(calls).toEqual({ status: 1, inventory: 2, score: 1 })
    bp.setHealth(game.server, game.me, 50)
    game.step(1)
    expect(calls).toEqual({ status: 2, inventory: 2, score: 2 })
  })
})

test('a link is lost while the server is silent, and back when it speaks', () => {
  const game = new Game({ client: true })
  game.die()
  for (let i = 0; i < 48; i++) bp.step(game.world, 1 / 8)
  expect(ui.getDeathScreen(game.world)).toMatchObject({ linkLost: true, canRespawn: false })
  game.step(2)
  expect(ui.getDeathScreen(game.world).linkLost).toBeUndefined()
})

describe('a refusal for a player', () => {
  /** Every `refuse` with a written-out message in the library's source, with 7 for each value in it. */
  function listRefusals() {
    const packages = new URL('../../', import.meta.url)
    const features = [
      'rules',
      'core',
      'teams',
      'interaction',
      'inventory',
      'combat',
      'spawning',
      'locks',
      'respawn',
      'economy',
      'weapons',
      'match',
      'net',
    ]
    return features.flatMap((name) => {
      const folder = new URL(`${name}/src/`, packages)
      const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'))
      const source = files.map((file) => readFileSync(new URL(file, folder), 'utf8')).join('')
      return Array.from(source.matchAll(/refuse\(\s*'([a-z.-]+)',\s*(['"`])(.*?)\2/g), ([, reason, , message]) => ({
        reason: reason as bp.Reason,
        message: message.replaceAll(/\$\{show\(.*?\)\}/g, '"7"').replaceAll(/\$\{.*?\}/g, '7'),
      }))
    })
  }

  test('has no id, no name from code and no advice, whichever the library gives', () => {
    const refusals = listRefusals()
    const unfit = /\b(entity|stack|character|start) "?\d|"7"|[a-z][A-Z]|\b(call|await|defined|authority|client)\b/
    const isUnfit = (message: string) => unfit.test(message) || unfit.test(message.toLowerCase())
    expect(refusals.filter(({ message }) => isUnfit(message)).length).toBeGreaterThan(30)
    expect(refusals.map((refusal) => ui.getPlayerMessage(refusal)).filter(isUnfit)).toEqual([])
  })

  test.each([
    ['inventory.missing-items', 'Needs 2 of Gold.', 'Needs 2 of Gold.'],
    ['game.cursed', 'Entity 7 has cursed you.', 'Entity 7 has cursed you.'],
    ['economy.no-station', 'Needs a station.forge within reach.', 'Needs a forge within reach.'],
  ])('%s: "%s" reads "%s"', (reason, message, shown) => {
    expect(ui.getPlayerMessage({ reason: reason as bp.Reason, message })).toBe(shown)
  })
})
