import { acceptClient, connectToServer, type Link } from '@bitplay/net'
import { addEntity, createWorld, type World } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as bp from '../src/index.ts'

type Settings = Partial<bp.CheatsSettings> | false

function createGame(options: bp.GameplayOptions = {}, cheats: Settings = {}): World {
  const world = createWorld()
  bp.installGameplay(world, options)
  bp.defineItem(world, 'gold', { maxStack: 100 })
  bp.defineItem(world, 'key.example')
  if (cheats) bp.installCheats(world, cheats)
  return world
}

function join(world: World, id: string, team = 'team.red'): number {
  const { player } = bp.createPlayer(world, { id, team })
  bp.setPosition(world, player, [3, 0, 4])
  return player
}

function setUp(options?: bp.GameplayOptions, cheats?: Settings) {
  const world = createGame(options, cheats)
  const me = join(world, 'me')
  return { world, me, run: (line: string) => bp.runCheat(world, me, line) }
}

const refused = (reason: string) => ({ ok: false, reason })

describe('built-in cheats', () => {
  test('a cheat is run by name, whatever the case of the name and the spacing', () => {
    const { world, me, run } = setUp()
    expect(run('  GIVE   gold 5 ')).toEqual({ ok: true, message: 'Gave 5 gold.' })
    run('give gold')
    expect(bp.countItems(world, me, 'gold')).toBe(6)
  })

  test.each([
    ['', 'cheats.unknown'],
    ['constructor', 'cheats.unknown'],
    ['help fly', 'cheats.unknown'],
    ['give', 'cheats.usage'],
    ['give gold 1 2', 'cheats.usage'],
    ['give gold many', 'core.bad-argument'],
    ['give gold -1', 'core.bad-argument'],
    ['heal lots', 'core.bad-argument'],
    ['kill them', 'cheats.usage'],
    ['god maybe', 'cheats.usage'],
    ['grant all', 'cheats.usage'],
    ['team', 'cheats.usage'],
    ['team dark blue', 'cheats.usage'],
    ['door kick', 'cheats.usage'],
    ['door open', 'cheats.nothing-near'],
    ['take-bag', 'cheats.nothing-near'],
  ])('"%s" is refused with %s', (line, reason) => {
    expect(setUp().run(line)).toMatchObject(refused(reason))
  })

  test('only a player can cheat, and only with a string', () => {
    const { world, me } = setUp()
    expect(bp.runCheat(world, addEntity(world), 'grant respawn')).toMatchObject(refused('core.no-player'))
    expect(bp.runCheat(world, 999, 'kill').ok).toBe(false)
    expect(bp.runCheat(world, me, 5 as never)).toMatchObject(refused('core.bad-argument'))
  })

  test.each([
    ['grant', true, 1],
    ['grant respawn', true, 0],
    ['grant locks', false, 1],
  ])('"%s" gives respawning: %s, and keys: %i, also when said twice', (line, respawns, keys) => {
    const { world, me, run } = setUp({ respawn: { allPlayers: false } })
    expect(run(line).ok).toBe(true)
    expect(run(line).ok).toBe(true)
    expect(bp.countItems(world, me, 'key.example')).toBe(keys)
    expect(bp.getRespawnPoints(world).map(({ position }) => position)).toEqual(respawns ? [[3, 0, 4]] : [])
    run('kill')
    expect(bp.isAwaitingRespawn(world, me)).toBe(respawns)
  })

  test('grant leaves the points of a level and the rule of a player alone', () => {
    const { world, me, run } = setUp({ respawn: { delay: 0 } })
    bp.addRespawnPoint(world, addEntity(world), { id: 'near', position: [3, 0, 5] })
    bp.addRespawnPoint(world, addEntity(world), { id: 'far', position: [90, 0, 0] })
    bp.addRespawn(world, me, { rule: { type: 'nearest', minDistance: 10 } })
    run('grant')
    run('kill')
    expect(bp.getRespawnPoints(world)).toHaveLength(2)
    expect(bp.respawn(world, me)).toMatchObject({ point: 'far' })
  })

  test('grant lets one who died without respawning come back', () => {
    const { world, me, run } = setUp({ respawn: { allPlayers: false, delay: 0 } })
    run('kill')
    run('grant respawn')
    expect(bp.respawn(world, me)).toMatchObject({ ok: true, point: 'granted' })
  })

  test('grant does nothing if the game has not defined its key', () => {
    const { world, run } = setUp({}, { key: 'key.missing' })
    expect(run('grant')).toMatchObject({ ok: false, message: expect.stringContaining('key.missing') })
    expect(bp.getRespawnPoints(world)).toEqual([])
  })

  test('kill brings the usual wait and bag, even to a god', () => {
    const { world, me, run } = setUp()
    for (const line of ['give gold 7', 'god', 'kill']) run(line)
    expect(bp.isAlive(world, me)).toBe(false)
    expect(bp.getRespawnWait(world, me)).toBe(5)
    expect(bp.countItems(world, bp.getDeathBags(world, me)[0].bag, 'gold')).toBe(7)
  })

  test('revive ends the wait and leaves the character where it is', () => {
    const { world, me, run } = setUp()
    bp.addRespawnPoint(world, addEntity(world), { id: 'camp', position: [90, 0, 0] })
    run('kill')
    expect(run('revive').ok).toBe(true)
    expect(bp.isAlive(world, me)).toBe(true)
    expect(bp.isAwaitingRespawn(world, me)).toBe(false)
    expect(bp.getPosition(world, me)).toEqual([3, 0, 4])
  })

  test('heal gives some health or all', () => {
    const { world, me, run } = setUp()
    const health = () => bp.combatOf(world).Health.current[bp.getCharacter(world, me)]
    bp.applyDamage(world, me, { amount: 60 })
    run('heal 10')
    expect(health()).toBe(50)
    run('heal')
    expect(health()).toBe(100)
  })

  test('god toggles, or does as it is told', () => {
    const { world, me, run } = setUp()
    const after = (line: string) => run(line).ok && bp.isInvulnerable(world, me)
    expect(['god', 'god', 'god on', 'god on', 'god off'].map(after)).toEqual([true, false, true, true, false])
  })

  test('god turns on during an invulnerability that would run out', () => {
    const { world, me, run } = setUp()
    bp.setInvulnerable(world, me, 2)
    expect(run('god').message).toBe('God mode is on.')
    bp.step(world, 9)
    expect(bp.isInvulnerable(world, me)).toBe(true)
  })

  test("take-bag passes over a stranger's nearer bag", () => {
    const { world, me, run } = setUp()
    for (const line of ['give gold 7', 'kill', 'revive']) run(line)
    const other = join(world, 'other', 'team.blue')
    for (const who of [me, other]) bp.setPosition(world, who, [20, 0, 0])
    for (const line of ['give gold 1', 'kill']) bp.runCheat(world, other, line)
    run('take-bag')
    expect(bp.countItems(world, me, 'gold')).toBe(7)
  })

  test('team puts the player in the named team, or in none', () => {
    const { world, me, run } = setUp()
    const after = (line: string) => run(line).ok && bp.getTeam(world, me)
    expect(['team enemy', 'team Team.Blue', 'team none'].map(after)).toEqual([bp.TEAM_ENEMY, 'team.blue', ''])
  })

  test.each([
    ['the owner', undefined, 7],
    ['a teammate', 'team.red', 7],
    ['an enemy', 'team.blue', 0],
  ])('take-bag by %s', (_, team, gold) => {
    const { world, me, run } = setUp()
    for (const line of ['give gold 7', 'kill', 'revive']) run(line)
    const taker = team ? join(world, 'other', team) : me
    expect(bp.runCheat(world, taker, 'take-bag')).toMatchObject(gold ? { ok: true } : refused('respawn.no-access'))
    expect(bp.countItems(world, taker, 'gold')).toBe(gold)
    expect(bp.getDeathBags(world, me)).toHaveLength(gold ? 0 : 1)
  })

  test('door works the nearest door without a key, and none for a player who is nowhere', () => {
    const { world, run } = setUp()
    const [far, near] = [50, 9].map((x) =>
      bp.addDoor(world, addEntity(world), { position: [x, 0, 0], startLock: 'locked' }),
    )
    const { player } = bp.createPlayer(world, { id: 'unspawned' })
    expect(bp.runCheat(world, player, 'door unlock')).toMatchObject(refused('cheats.nothing-near'))
    expect(run('door open')).toMatchObject(refused('locks.locked'))
    for (const line of ['door unlock', 'door open']) run(line)
    expect(bp.isDoorOpen(world, near)).toBe(true)
    expect(bp.getLockState(world, far)).toBe('locked')
    run('door close')
    bp.step(world, 2)
    for (const line of ['door lock', 'door pick']) expect(run(line).ok).toBe(true)
    expect(bp.getLockState(world, near)).toBe('picked')
  })

  test('help lists all cheats, or explains one', () => {
    const { run } = setUp()
    const names = run('help')
      .message.split('\n')
      .map((line) => line.split(/[ :]/)[0])
    expect(names.join(' ')).toBe('door give god grant heal help kill revive take-bag team')
    expect(run('help GIVE').message).toBe('give <item> [count]: Gives you an item.')
  })

  test.each([
    ['g', ['give', 'god', 'grant']],
    ['give g', ['give gold']],
    ['give gold ', []],
    ['door ', ['door open', 'door close', 'door lock', 'door unlock', 'door pick']],
    ['team R', ['team red']],
    ['fly ', []],
  ])('"%s" completes to %j', (line, lines) => {
    expect(bp.completeCheat(setUp().world, line)).toEqual(lines)
  })
})

describe('answers for a person', () => {
  const TEAMS = { teams: ['team.red', 'team.blue', 'guild.smiths'] }

  test.each([
    ['give Gold', true, 'Gave 1 gold.'],
    ['god ON', true, 'God mode is on.'],
    ['grant LOCKS', true, 'Granted key.example.'],
    ['team NONE', true, 'You are in no team.'],
    ['team Blue', true, 'You are in team.blue.'],
    ['team guild.smiths', true, 'You are in guild.smiths.'],
    ['door OPEN', false, 'There is no door.'],
    ['team bleu', false, 'There is no team "bleu". Choose from: red, blue, guild.smiths, none.'],
    ['team', false, 'Usage: team <red|blue|guild.smiths|none>'],
    ['give glod', false, 'There is no item "glod". Choose from: gold, key.example.'],
    ['give 5 gold', false, 'There is no item "5". Choose from: gold, key.example.'],
    ['give gold abc', false, '"abc" is no count that can be given. Try give gold 5.'],
    ['give gold 1.5', false, '"1.5" is no count that can be given. Try give gold 5.'],
    ['heal lots', false, '"lots" is no number of points. Try heal 25, or heal alone.'],
    ['revive', false, 'You are alive.'],
    ['fly', false, expect.stringContaining('There is no cheat "fly". Choose from: door, give, god,')],
  ])('to "%s"', (line, ok, message) => {
    expect(setUp({}, TEAMS).run(line)).toMatchObject({ ok, message })
  })

  test('say that a team is new, in a game that has not named its teams', () => {
    expect(setUp().run('team bleu').message).toBe(
      'You are in team.bleu, a new team. The others are: player, enemy, neutral, red, none.',
    )
  })

  test('keep items apart that differ in case alone, and cut a long list short', () => {
    const { world, run } = setUp()
    bp.defineItem(world, 'Gold')
    for (let i = 0; i < 40; i++) bp.defineItem(world, `gem-${i}`)
    expect(['give gold', 'give Gold'].map((line) => run(line).message)).toEqual(['Gave 1 gold.', 'Gave 1 Gold.'])
    expect(run('give GOLD').message).toMatch(/^There is no item "GOLD".*, and 13 more\.$/)
  })

  test.each(['alive', 'dead', 'bodiless'])('name no entity or call, for a player who is %s', (state) => {
    const { world, me, run } = setUp({}, { key: 'key.missing' })
    if (state === 'dead') run('kill')
    const player = state === 'bodiless' ? bp.addPlayer(world, addEntity(world), { id: 'ghost' }) : me
    const words = ['', 'gold', 'gold 0', 'gold 1e99', '-1', '?!', 'a..b', 'open', 'on']
    const names = ['give', 'grant', 'heal', 'god', 'team', 'door', 'take-bag', 'kill', 'revive']
    const answers = names.flatMap((name) => words.map((word) => bp.runCheat(world, player, `${name} ${word}`).message))
    expect(answers.filter((answer) => /entity|target|call \w+|NaN|undefined|must be/i.test(answer))).toEqual([])
  })
})

describe('cheats of a game', () => {
  test('one is listed, completed and run until it is removed', () => {
    const { world, me, run } = setUp()
    const remove = bp.defineCheat(world, 'say', {
      help: 'Says it.',
      usage: '<words>',
      complete: () => ['hello'],
      run: (player, args) => ({ ok: true, message: `${player}:${args.join('+')}` }),
    })
    expect(bp.getCheats(world)).toContainEqual({ name: 'say', usage: '<words>', help: 'Says it.' })
    expect(bp.completeCheat(world, 'say h')).toEqual(['say hello'])
    expect(run('say a B').message).toBe(`${me}:a+B`)
    remove()
    expect(run('say a')).toMatchObject(refused('cheats.unknown'))
  })

  test.each([
    [bp.refuse('game.no', 'No.'), 'game.no'],
    [undefined, 'core.bad-answer'],
    [{ ok: true, message: 5 }, 'core.bad-answer'],
  ])('one that answers %j is taken back', (answer, reason) => {
    const { world, me, run } = setUp()
    bp.defineCheat(world, 'rich', { help: 'Gold.', run: () => (bp.giveItem(world, me, 'gold'), answer as never) })
    expect(run('rich')).toMatchObject(refused(reason))
    expect(bp.countItems(world, me, 'gold')).toBe(0)
  })

  test('bad set-up throws', () => {
    const { world } = setUp()
    const cheat = { help: 'Nothing.', run: () => bp.OK }
    expect(() => bp.defineCheat(world, 'kill', cheat)).toThrow(/already/)
    expect(() => bp.defineCheat(world, 'Two words', cheat)).toThrow(/one word/)
    expect(() => bp.defineCheat(createGame({}, false), 'fly', cheat)).toThrow(/installCheats/)
    expect(() => createGame({}, { mayUse: true as never })).toThrow(/mayUse/)
  })
})

describe('who may cheat', () => {
  function connect(cheats: Settings) {
    const { world: server, me } = setUp({}, cheats)
    const client = createGame({ core: { authority: false } }, cheats && { mayUse: () => true })
    const up: Link = acceptClient(server, me, (bytes) => down.receive(bytes))
    const down: Link = connectToServer(client, (bytes) => up.receive(bytes))
    bp.step(server, 0.1)
    const ask = (line: string) => {
      const answer = bp.requestCheat(client, bp.getLocalPlayer(client), line)
      bp.step(server, 0.1)
      return answer
    }
    return { server, client, me, ask }
  }

  test('nobody, unless cheats are installed', async () => {
    const { server, me, ask } = connect(false)
    expect(bp.runCheat(server, me, 'kill')).toMatchObject(refused('cheats.off'))
    expect(await ask('kill')).toMatchObject(refused('cheats.off'))
    expect(bp.getCheats(server)).toEqual([])
    expect(bp.completeCheat(server, '')).toEqual([])
  })

  test('by default, only the player at the authority', async () => {
    const { server, me, ask } = connect({})
    const host = join(server, 'host')
    bp.setLocalPlayer(server, host)
    expect(await ask('kill')).toMatchObject(refused('cheats.no-access'))
    await bp.requestCheat(server, host, 'kill')
    expect(bp.isAlive(server, me)).toBe(true)
    expect(bp.isAlive(server, host)).toBe(false)
  })

  test('a client while the server answers true for it, and for no other answer', async () => {
    let answer: unknown = true
    const { server, client, me, ask } = connect({ mayUse: (player) => (player === me && answer) as boolean })
    expect(await ask('give gold 3')).toEqual({ ok: true, message: 'Gave 3 gold.' })
    expect(bp.countItems(client, bp.getLocalPlayer(client), 'gold')).toBe(3)
    expect(await ask('grant')).toMatchObject({ ok: true })
    expect(bp.getRespawnPoints(client)).toHaveLength(1)
    for (answer of [false, Promise.resolve(true), 1])
      expect(await ask('give gold')).toMatchObject(refused('cheats.no-access'))
    expect(bp.countItems(server, me, 'gold')).toBe(3)
  })

  test('help tells one who may not cheat why, and what there would be', async () => {
    const { server, ask } = connect({})
    bp.defineCheat(server, 'secret', { help: 'Only the server has it.', run: () => bp.OK })
    const answer = await ask(' HELP')
    expect(answer).toMatchObject(refused('cheats.no-access'))
    expect(answer.message).toMatch(/^Cheats are off for you.*\ngive <item> \[count\]: /s)
    expect(answer.message).not.toContain('secret')
  })

  test('a client completes lines, but runs none itself', () => {
    const { client } = connect({})
    expect(bp.completeCheat(client, 'give go')).toEqual(['give gold'])
    expect(bp.runCheat(client, bp.getLocalPlayer(client), 'kill')).toMatchObject(refused('core.not-authority'))
  })
})
