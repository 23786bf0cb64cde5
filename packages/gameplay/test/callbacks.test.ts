import { getCharacterIndex } from '@bitplay/core/plugin'
import { addEntity, createWorld, type World } from 'bitecs'
import { describe, expect, it, vi } from 'vitest'
import * as play from '../src/index.ts'

/** Players on the x axis, in a world whose callbacks can be made to run `meddle`, though not inside itself. */
function createGame(options: play.GameplayOptions = {}, xs = [0, 1, 2, 20, 40]) {
  const world = createWorld()
  const columns = { x: [] as number[], y: [] as number[], z: [] as number[] }
  const host = play.columnPositions(columns)
  const hooks = { meddle: (): unknown => undefined, isBusy: false }
  const pass = <T>(answer: T): T => {
    if (hooks.isBusy) return answer
    hooks.isBusy = true
    hooks.meddle()
    hooks.isBusy = false
    return answer
  }
  const positions: play.Positions = { ...host, get: (eid, out) => pass(host.get(eid, out, world)) }
  const parts = play.installGameplay(world, { ...options, core: { seed: 1, positions, ...options.core } })
  const bodies = xs.map((x, i) => {
    const { character } = play.createPlayer(world, { id: `p${i}`, team: `team.t${i}` })
    play.setPosition(world, character, [x, 0, 0])
    return character
  })
  return { world, parts, bodies, columns, hooks, pass }
}

describe.each(['anytime', 'announced'] as const)("with moves %s, inside the host's get", (moves) => {
  it('a search answers rightly, and so does the one that it interrupts', () => {
    const { world, bodies, hooks } = createGame({ core: { moves } })
    hooks.meddle = () => expect(play.findNear(world, [40, 0, 0], 3)).toEqual([bodies[4]])
    for (const x of [1, 9]) {
      play.setPosition(world, bodies[1], [x, 0, 0])
      expect(play.findNear(world, [0, 0, 0], 10)).toEqual(
        x === 1 ? bodies.slice(0, 3) : [bodies[0], bodies[2], bodies[1]],
      )
    }
  })

  it('a death that is only tried out hides nobody from a search', () => {
    const { world, bodies, hooks } = createGame({ core: { moves } })
    hooks.meddle = () => play.dryRun(world, () => play.kill(world, bodies[0]))
    for (let i = 0; i < 2; i++) play.queueBlast(world, { position: [0, 0, 0], radius: 45, amount: 10, edgeShare: 1 })
    play.step(world, 0)
    expect(bodies.map((body) => play.getHealth(world, body))).toEqual([80, 80, 80, 80, 80])
  })

  it('looking for visitors leaves another search for them as it was', () => {
    const { world, bodies, hooks } = createGame({ core: { moves } })
    const [near, far] = [0, 40].map((x) => play.addZone(world, addEntity(world), { position: [x, 0, 0], radius: 3 }))
    hooks.meddle = () => play.findTriggersNear(world, far, 3)
    play.step(world, 0)
    expect([play.getOccupants(world, near), play.getOccupants(world, far)]).toEqual([bodies.slice(0, 3), [bodies[4]]])
  })

  it('asking about one doorway leaves the answer about another as it was', () => {
    const { world, hooks } = createGame({ core: { moves } }, [0, 1.5, 40])
    const [near, far] = [0, 40].map((x) => play.addDoor(world, addEntity(world), { position: [x, 0, 0] }))
    hooks.meddle = () => play.isDoorwayOccupied(world, far)
    expect(play.isDoorwayOccupied(world, near)).toBe(true)
  })
})

it('a death that is only tried out leaves the characters in their order, for a loop that it interrupts', () => {
  const { world, bodies } = createGame()
  const { members } = getCharacterIndex(world)
  play.dryRun(world, () => [bodies[0], bodies[2]].map((body) => play.kill(world, body)))
  expect(members.toArray()).toEqual(bodies)
})

it("another's choice of a start inside an obstacle leaves this one's as it was", () => {
  const { world, bodies, hooks, pass } = createGame()
  for (const x of [5, 25, 45]) play.addStart(world, addEntity(world), { position: [x, 0, 0] })
  play.addObstacles(world, { isVisible: (from, to) => pass(from[0] < 30 === to[0] < 30) })
  const ask = () => [play.findBestStarts(world, bodies[4]), play.explainSpawn(world, bodies[4])]
  const undisturbed = ask()
  hooks.meddle = () => play.findBestStarts(world, bodies[0])
  expect(ask()).toEqual(undisturbed)
})

it('a revival that is tried out inside a respawn leaves the others in their crowd', () => {
  const { world, bodies } = createGame({ respawn: { waveInterval: 10 } })
  play.addStart(world, addEntity(world), { position: [5, 0, 0] })
  play.addSpawnTerm(world, () => (play.dryRun(world, () => play.revive(world, bodies[1])), 0))
  for (const body of bodies.slice(0, 2)) play.kill(world, body)
  play.step(world, 10)
  expect(play.isAlive(world, bodies[1])).toBe(true)
})

it.each<[string, play.Obstacles['findGround']]>([
  ['returns it', ([x, , z]) => [x, -3, z]],
  ['returns a typed array', ([x, , z]) => Float32Array.of(x, -3, z)],
  ['writes it', (_, out) => ((out[1] = -3), true)],
])('the ground is found by a hook that %s', (_, findGround) => {
  const { world } = createGame()
  play.addObstacles(world, { findGround })
  play.addObstacles(world, { findGround: () => undefined })
  expect(play.findGround(world, [1, 5, 2])).toEqual([1, -3, 2])
})

const DROPPED: Record<string, (world: World, bodies: number[]) => unknown> = {
  findGround(world) {
    play.addObstacles(world, { findGround: () => [0, NaN, 0] })
    expect(play.findGround(world, [0, 0, 0])).toBeUndefined()
  },
  'spawn term'(world, [body]) {
    play.addStart(world, addEntity(world), { position: [5, 0, 0] })
    play.addSpawnTerm(world, () => NaN)
    expect(play.findBestStarts(world, body)).toEqual([])
  },
  maySee(world, [body]) {
    play.addInventoryAccess(world, { maySee: () => 'yes' as unknown as boolean })
    expect(play.maySeeInventory(world, play.findPlayer(world, 'p1'), body)).toBe(false)
  },
  'condition "odd"'(world, [body]) {
    play.defineCondition(world, 'odd', () => 1 as unknown as boolean)
    const conditions = [play.anyOf({ type: 'odd' }, play.allOf())]
    expect(play.checkExchange(world, body, { conditions }).ok).toBe(true)
  },
  prompt(world, [body]) {
    const lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: [0, 0, 0] })
    const effect = { action: 'pull', prompt: () => undefined as never, perform: () => play.OK }
    play.addInteractionEffect(world, play.interactionOf(world).Interactable, effect)
    expect(play.getPrompt(world, body, lever).text).toBe('Pull')
  },
}

it.each(Object.keys(DROPPED))('debug mode reports a bad answer of %s that no result tells of', (hook) => {
  const debug = vi.fn()
  const { world, bodies } = createGame({ core: { debug } })
  DROPPED[hook](world, bodies)
  play.step(world, 0)
  expect(debug.mock.calls).toEqual([[expect.stringContaining(hook)]])
})
