import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as play from '../src/index.ts'

const [RED, ALPHA, BRAVO, BLUE, XRAY] = ['red', 'red.alpha', 'red.bravo', 'blue', 'blue.xray'].map(
  (name) => `team.${name}`,
)

function setUp(squads, options = {}) {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true }, teams: { squads }, ...options })
  let count = 0
  const join = (team) => {
    const player = play.addPlayer(world, addEntity(world), { id: `p${count++}` })
    play.addTeam(world, player, { team })
    const character = play.addCharacter(world, addEntity(world), { position: [count, 0, 50] })
    play.addInventory(world, play.addHealth(world, character), { slots: 2 })
    play.setCharacter(world, player, character)
    return play.addRespawn(world, player)
  }
  return { world, join }
}

describe.for([true, false])('with squads %s', (squads) => {
  test('two squads of a team are friends, and those of two teams never', () => {
    const { world, join } = setUp(squads)
    const [alpha, bravo, reddish] = [ALPHA, BRAVO, 'team.red2.alpha'].map(join)
    const answers = (other) => [
      play.getRelation(world, alpha, other) === 'friendly',
      play.isSameTeam(world, alpha, other),
      play.teamAudience(world, alpha, other),
      !play.applyDamage(world, other, { amount: 1, source: alpha }).ok,
    ]
    expect(answers(bravo)).toEqual(Array(4).fill(squads))
    expect(answers(reddish)).toEqual(Array(4).fill(false))
    expect(play.getTeamMembers(world, RED)).toEqual(squads ? [alpha, bravo] : [])
    expect(play.getTeamRelation(world, 'team.neutral.deer', RED)).toBe(squads ? 'neutral' : 'hostile')
    expect(play.setTeamRelation(world, ALPHA, BRAVO, 'hostile').ok).toBe(!squads)
  })

  test("a team's starts and points are open to its squads, and a squad's to it alone", () => {
    const { world, join } = setUp(squads, { respawn: { delay: 0 } })
    const [, bravo] = [ALPHA, BRAVO].map(join)
    for (const [x, team] of [RED, ALPHA].entries()) {
      play.addStart(world, addEntity(world), { position: [x * 5, 0, 0], team })
      play.addRespawnPoint(world, addEntity(world), { id: team, position: [x * 5, 0, 9], team })
    }
    const verdicts = play.explainSpawn(world, bravo).starts.map(({ ruledOut }) => ruledOut)
    expect(verdicts).toEqual([squads ? undefined : 'other-team', 'other-team'])
    expect(play.spawn(world, bravo).ok).toBe(squads)
    play.applyDamage(world, bravo, { amount: 1000 })
    expect([RED, ALPHA].map((point) => play.checkRespawn(world, bravo, { point }).ok)).toEqual([squads, false])
    expect(play.respawn(world, bravo).point).toBe(squads ? RED : undefined)
  })

  test("a squad has its own waves, or else its team's", () => {
    const { world, join } = setUp(squads, { respawn: { delay: 1, teamWaveIntervals: { [RED]: 10, [ALPHA]: 4 } } })
    const players = [ALPHA, BRAVO].map(join)
    for (const player of players) play.applyDamage(world, player, { amount: 1000 })
    expect(players.map((player) => play.respawnOf(world).RespawnState.readyAt[player])).toEqual([4, squads ? 10 : 1])
  })

  test("a bag is open to its owner's whole team", () => {
    const { world, join } = setUp(squads)
    const [alpha, bravo] = [ALPHA, BRAVO].map(join)
    let bag = 0
    play.on(world, play.BagDropped, (dropped) => (bag = dropped.bag))
    play.defineItem(world, 'coin')
    play.giveItem(world, alpha, 'coin')
    play.applyDamage(world, alpha, { amount: 1000 })
    expect(play.interact(world, bravo, bag).reason).toBe(squads ? undefined : 'respawn.no-access')
  })
})

test("a team's pact covers its squads, unless one has its own, whichever was made first", () => {
  const pacts = [
    [RED, BLUE, 'friendly'],
    [ALPHA, BLUE, 'hostile'],
  ]
  for (const order of [pacts, pacts.toReversed()]) {
    const { world } = setUp(true)
    for (const pact of order) play.setTeamRelation(world, ...pact)
    expect([ALPHA, BRAVO, RED].map((team) => play.getTeamRelation(world, XRAY, team))).toEqual([
      'hostile',
      'friendly',
      'friendly',
    ])
  }
})

test('of two pacts that are as near, the less friendly counts both ways', () => {
  const { world } = setUp(true)
  play.setTeamRelation(world, ALPHA, BLUE, 'friendly')
  play.setTeamRelation(world, XRAY, RED, 'neutral')
  expect([play.getTeamRelation(world, ALPHA, XRAY), play.getTeamRelation(world, XRAY, ALPHA)]).toEqual([
    'neutral',
    'neutral',
  ])
})

test('joinSmallestTeam counts squads for their team, and takes nobody out of a squad who may stay', () => {
  const { world, join } = setUp(true)
  const [alpha, , newcomer] = [ALPHA, BRAVO, ''].map(join)
  expect(play.joinSmallestTeam(world, newcomer, [RED, BLUE]).team).toBe(BLUE)
  expect(play.joinSmallestTeam(world, alpha, [BLUE, RED]).team).toBe(ALPHA)
})
