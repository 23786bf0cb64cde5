import * as game from '@bitplay/gameplay'
import { acceptClient, connectToServer } from '@bitplay/net'
import { loadWorld, saveWorld } from '@bitplay/save'
import RAPIER from '@dimforge/rapier3d-compat'
import { addEntity, createWorld, removeEntity, type World } from 'bitecs'
import fc from 'fast-check'
import { beforeAll, describe, expect, it, vi } from 'vitest'
import { addDoorCollider, getDoorColliderHandle, installRapier, isDoorPathBlocked } from '../src/rapier/index.ts'
import type { RapierOptions } from '../src/rapier/index.ts'

const { ColliderDesc, RigidBodyDesc } = RAPIER
const near = (vector: readonly number[]) => vector.map((value): unknown => expect.closeTo(value, 2))

beforeAll(() => RAPIER.init())

describe.each([
  ['y', 1],
  ['z', 100],
] as const)('with %s up and %d units a metre', (up, metre) => {
  /** A position from metres: across, high and deep. */
  const at = (x: number, high: number, deep: number): game.Vec3 =>
    up === 'y' ? [x * metre, high * metre, deep * metre] : [x * metre, deep * metre, high * metre]

  function createScene(options?: RapierOptions<RAPIER.Collider>, authority = true) {
    const world = createWorld()
    game.installGameplay(world, { core: { up, unitsPerMetre: metre, authority } })
    const physics = new RAPIER.World({ x: 0, y: 0, z: 0 })
    physics.lengthUnit = metre
    installRapier(world, RAPIER, physics, options)
    const box = (centre: game.Vec3, halves: game.Vec3, body?: RAPIER.RigidBodyDesc) => {
      const parent = body && physics.createRigidBody(body)
      const collider = physics.createCollider(ColliderDesc.cuboid(...halves).setTranslation(...centre), parent)
      physics.step()
      return collider
    }
    const run = (steps: number) => {
      for (let i = 0; i < steps; i++) {
        game.step(world, 0.1)
        physics.step()
      }
    }
    const person = (x: number, deep: number) =>
      box(at(x, 0.9, deep), at(0.25, 0.9, 0.25), RigidBodyDesc.kinematicPositionBased())
    const player = (id: string, position: game.Vec3) => {
      const { player } = game.createPlayer(world, { id })
      game.setPosition(world, player, position)
      return player
    }
    box(at(0, -0.5, 0), at(50, 0.5, 50))
    return { world, physics, box, run, person, player }
  }

  function createDoorScene(options: Partial<game.DoorOptions> = {}, authority = true) {
    const scene = createScene({}, authority)
    const { world, physics } = scene
    const door = game.addDoor(world, addEntity(world), { position: at(0, 0, 0), ...options })
    game.setStableId(world, door, 'door')
    const remove = addDoorCollider(world, door)
    const collider = physics.getCollider(getDoorColliderHandle(world, door)!)
    scene.run(1)
    return { ...scene, door, remove, collider, seesThrough: () => game.isVisible(world, at(0, 1, -2), at(0, 1, 2)) }
  }

  it('sees along the floor and through characters and sensors, but not walls', () => {
    const { world, box, person, run } = createScene()
    person(0, 0)
    const wall = box(at(2, 1, 0), at(0.1, 1, 1))
    expect(game.isVisible(world, at(0, 1, 0), at(5, 1, 0))).toBe(false)
    expect(game.isFree(world, at(1.7, 0, 0), 0.4 * metre)).toBe(false)
    expect(game.isFree(world, at(1.5, 0, 0), 0.4 * metre)).toBe(true)
    wall.setSensor(true)
    run(1)
    expect(game.isVisible(world, at(0, 1, 0), at(5, 1, 0))).toBe(true)
    expect(game.isVisible(world, at(0, 0, 0), at(5, 0, 0))).toBe(true)
    expect(game.isFree(world, at(0, 0, 0), 0.4 * metre)).toBe(true)
  })

  it('casts a ray to the first surface, along the floor and away from a wall', () => {
    const { world, box, person } = createScene()
    person(1, 0)
    for (const x of [4, 2]) box(at(x, 1, 0), at(0.1, 1, 1))
    const metresTo = (from: game.Vec3, to: game.Vec3) => (game.castRay(world, from, to)?.distance ?? NaN) / metre
    expect(metresTo(at(0, 1, 0), at(5, 1, 0)), 'past a body').toBeCloseTo(1.9, 4)
    expect(metresTo(at(0, 0, 0), at(5, 0, 0)), 'along the floor').toBeCloseTo(1.9, 4)
    expect(metresTo(at(2.1, 1, 0), at(5, 1, 0)), 'from a face').toBeCloseTo(1.8, 4)
    expect(metresTo(at(0, 1, 0), at(1.905, 1, 0)), 'just into a wall').toBeCloseTo(1.9, 4)
    expect(metresTo(at(0, 1, 0), at(1.895, 1, 0)), 'just short of it').toBeNaN()
    expect(metresTo(at(2, 1, 0), at(5, 1, 0)), 'from inside').toBe(0)
    expect(metresTo(at(0, 1, 0), at(0, 1, 0)), 'of no length').toBeNaN()
    expect(game.castRay(world, at(0, 1, 0), at(-40, -1, 0))?.position).toEqual(near(at(-20, 0, 0)))
  })

  it('stops a ray where bisecting isVisible does', () => {
    const between = (min: number, max: number) => fc.integer({ min: min * 7, max: max * 7 }).map((n) => n / 7)
    // Sight is also tried a centimetre higher, so the walls are taller than any line. No face is at a seventh.
    const wall = fc.tuple(between(-5, 5), between(-5, 5), between(0, 2), between(0, 2))
    const point = fc.tuple(between(-8, 8), between(1, 3), between(-8, 8)).map((metres) => at(...metres))
    const lines = fc.array(fc.tuple(point, point), { minLength: 10, maxLength: 10 })
    let hits = 0
    const agrees = fc.property(fc.array(wall, { minLength: 3, maxLength: 6 }), lines, (walls, asked) => {
      const { world, physics, box } = createScene()
      for (const [x, deep, wide, thick] of walls) box(at(x, 2, deep), at(wide + 0.0513, 2, thick + 0.0871))
      const bisecting = createWorld()
      game.installCore(bisecting, { up })
      game.addObstacles(bisecting, { isVisible: (from, to) => game.isVisible(world, from, to) })
      for (const [from, to] of asked) {
        const [cast, bisected] = [world, bisecting].map((each) => game.castRay(each, from, to)?.distance)
        expect(cast === undefined).toBe(bisected === undefined)
        if (cast === undefined) continue
        hits++
        // Sight leaves out a centimetre at each end.
        expect((bisected! - cast) / metre).toBeCloseTo(cast === 0 ? 0.02 : 0.01, 3)
      }
      physics.free()
    })
    fc.assert(agrees, { seed: 7, numRuns: 20, endOnFailure: true })
    expect(hits).toBeGreaterThan(40)
  })

  it("stops a ray that ends in a shut door's panel", () => {
    const { world, door, run } = createDoorScene({ size: { thickness: 0.2 * metre } })
    const [from, to] = [at(0, 1, -2), at(0, 1, 0)]
    expect(game.isVisible(world, from, to)).toBe(true)
    expect(game.castRay(world, from, to)?.position).toEqual(near(at(0, 1, -0.1)))
    game.operateDoor(world, door, 'open')
    run(12)
    expect(game.castRay(world, from, to)).toBeUndefined()
  })

  it('lets a filter make cover of a body that moves', () => {
    const { world, person } = createScene({ filter: (collider) => collider.friction() > 0 })
    const crate = person(2, 0)
    expect(game.isVisible(world, at(0, 1, 0), at(5, 1, 0))).toBe(false)
    crate.setFriction(0)
    expect(game.isVisible(world, at(0, 1, 0), at(5, 1, 0))).toBe(true)
  })

  const QUERIES = [
    (world: World) => !game.isVisible(world, at(0, 1, 0), at(5, 1, 0)),
    (world: World) => game.castRay(world, at(0, 1, 0), at(5, 1, 0)) !== undefined,
    (world: World) => !game.hasRoom(world, at(2, 0, 0), 0.4 * metre),
    (world: World) => game.findGround(world, at(0, 1, 0)) !== undefined,
  ]

  it.each([undefined, 0, null, 1])('takes a filter that answers %s as JavaScript would', (answer) => {
    const { world, box } = createScene({ filter: () => answer as unknown as boolean })
    box(at(2, 1, 0), at(0.1, 1, 1))
    for (const isBlocked of QUERIES) expect(isBlocked(world)).toBe(answer === 1)
  })

  it("hands a filter's error to the caller, and goes on working", () => {
    const filter = vi.fn(() => true)
    const { world, box } = createScene({ filter })
    box(at(2, 1, 0), at(0.1, 1, 1))
    for (const isBlocked of QUERIES) {
      filter.mockImplementationOnce(() => JSON.parse('{') as boolean)
      expect(() => isBlocked(world)).toThrow(SyntaxError)
      expect(isBlocked(world)).toBe(true)
    }
  })

  it('lets a filter ask about another line', () => {
    const filter = vi.fn(() => true)
    const { world, box } = createScene({ filter })
    box(at(2, 1, 0), at(0.1, 1, 1))
    filter.mockImplementationOnce(() => game.isVisible(world, at(0, 5, 0), at(5, 5, 0)))
    expect(game.isVisible(world, at(0, 1, 0), at(5, 1, 0))).toBe(false)
  })

  it('finds room and ground on a sloping mesh, no room under a low roof, and no ground in the void', () => {
    const { world, physics, box } = createScene()
    const vertices = new Float32Array([at(0, 0, -5), at(0, 0, 5), at(10, 7, 0)].flat())
    physics.createCollider(ColliderDesc.trimesh(vertices, new Uint32Array([0, 1, 2])))
    box(at(-5, 1.6, 0), at(1, 0.1, 1))
    expect(game.isFree(world, at(5, 3.5, 0), 0.4 * metre)).toBe(true)
    expect(game.findGround(world, at(5, 9, 0))).toEqual(near(at(5, 3.5, 0)))
    expect(game.findGround(world, at(5, 3.45, 0))).toEqual(near(at(5, 3.45, 0)))
    expect(game.isFree(world, at(-5, 0, 0), 0.4 * metre)).toBe(false)
    expect(game.findGround(world, at(60, 1, 0))).toBeUndefined()
  })

  it('spawns on the hidden start, though another is further from the enemy', () => {
    const { world, box, person } = createScene()
    box(at(5, 2, 0), at(0.1, 2, 5))
    person(0, 0)
    game.addCharacter(world, addEntity(world), { position: at(0, 0, 0) })
    for (const x of [-30, 5, 20]) game.addStart(world, addEntity(world), { position: at(x, 0, 0) })
    const hero = game.addCharacter(world, addEntity(world))
    game.spawn(world, hero)
    expect(game.getPosition(world, hero)).toEqual(at(20, 0, 0))
  })

  it("drops a death bag through its owner's body to the ground", () => {
    const { world, person, player } = createScene()
    game.defineItem(world, 'gold')
    const victim = player('a', at(3, 4, 0))
    person(3, 0)
    game.giveItem(world, victim, 'gold')
    game.kill(world, victim)
    expect(game.getDeathBags(world, victim)[0].position).toEqual(near(at(3, 0, 0)))
  })

  it('shelters those behind cover from a blast on the floor', () => {
    const { world, box, player } = createScene()
    box(at(1, 2, 0), at(0.1, 2, 5))
    const targets = [player('a', at(2, 0, 0)), player('b', at(-2, 0, 0))]
    game.applyBlast(world, { position: at(0, 0, 0), radius: 5 * metre, amount: 50 })
    expect(targets.map((target) => game.getHealth(world, target) < 100)).toEqual([false, true])
  })

  it('hands over a pickup inside its own collider, but not one that leans on the back of a wall', () => {
    const { world, box, player, run } = createScene()
    box(at(0.8, 0.25, 0), at(0.25, 0.25, 0.25))
    box(at(-0.6, 2, 0), at(0.2, 2, 5))
    for (const [item, position] of Object.entries({ crated: at(0.8, 0.25, 0), hidden: at(-0.8, 0, 0) })) {
      game.defineItem(world, item)
      game.addPickup(world, addEntity(world), { item, position })
    }
    const who = player('a', at(0, 0, 0))
    run(1)
    expect(game.getStacks(world, who).map(({ item }) => item)).toEqual(['crated'])
  })

  it.each(['rotate', 'slide'] as const)('keeps the collider on a door that can %s', (kind) => {
    const { world, door, collider, run, player } = createDoorScene({ facing: at(1, 0, 2), motion: { kind } })
    for (const side of [2, -2]) {
      const by = player(`user${side}`, at(0, 0, side))
      for (const action of ['open', 'close'] as const) {
        expect(game.operateDoor(world, door, action, { by }).ok).toBe(true)
        for (let i = 0; i < 4; i++) {
          run(3)
          const { center, axes } = game.getDoorBoxes(world, door)!.panel
          const [x, y, z] = center.map((value, axis) => value + axes[0][axis] * 0.48 * metre)
          expect(Object.values(collider.translation())).toEqual(near(center))
          expect(collider.containsPoint({ x, y, z })).toBe(true)
        }
      }
    }
  })

  it('hides what is behind a door, but never the door', () => {
    const { world, door, run, player, seesThrough } = createDoorScene()
    expect(seesThrough()).toBe(false)
    expect(game.isFree(world, at(0, 0, 0), 0.3 * metre)).toBe(false)
    expect(game.interact(world, player('a', at(0, 0, 2)), door).ok).toBe(true)
    run(11)
    expect(seesThrough()).toBe(true)
    for (const x of [-1.5, 1.5]) expect(game.findInteractable(world, player(`b${x}`, at(x, 0, -1)))).toBe(door)
  })

  it("keeps a blast on a shut door's face to its side, and hides what lies against the far face", () => {
    const { world, player } = createDoorScene()
    const targets = [player('a', at(0, 0, 1)), player('b', at(0, 0, -1))]
    game.applyBlast(world, { position: at(0, 1, 0.05), radius: 5 * metre, amount: 50 })
    expect(targets.map((target) => game.getHealth(world, target) < 100)).toEqual([true, false])
    const sees = (deep: number) => game.isVisible(world, at(0, 1, 1), at(0, 1, deep))
    expect([0.05, 0, -0.05, -0.15].map(sees)).toEqual([true, true, false, false])
  })

  it('does no work for a door at rest', () => {
    const { world, door, collider, run } = createDoorScene()
    const moved = vi.spyOn(collider.parent()!, 'setNextKinematicTranslation')
    game.operateDoor(world, door, 'open')
    run(12)
    expect(moved).toHaveBeenCalled()
    moved.mockClear()
    run(5)
    expect(moved).not.toHaveBeenCalled()
  })

  it('follows a load', () => {
    const { world, run, seesThrough } = createDoorScene()
    expect(loadWorld(world, saveWorld(createDoorScene({ startOpen: true }).world)).ok).toBe(true)
    run(1)
    expect(seesThrough()).toBe(true)
  })

  it('follows a load that only moves the door', () => {
    const { world, run, seesThrough } = createDoorScene()
    const other = createDoorScene()
    game.setPosition(other.world, other.door, at(9, 0, 0))
    const bytes = saveWorld(other.world)
    expect(seesThrough()).toBe(false)
    expect(loadWorld(world, bytes).ok).toBe(true)
    run(1)
    expect(seesThrough()).toBe(true)
  })

  it('does not take another door for someone in the way', () => {
    const { world, door, run } = createDoorScene({ startOpen: true })
    addDoorCollider(world, game.addDoor(world, addEntity(world), { position: at(0, 0, -0.5) }))
    run(1)
    expect(isDoorPathBlocked(world, door)).toBe(false)
  })

  it('follows the server on a client', () => {
    const [server, client] = [createDoorScene(), createDoorScene({}, false)]
    const inbox: Uint8Array[] = []
    const outbox: Uint8Array[] = []
    const accepted = acceptClient(server.world, server.player('a', at(9, 0, 9)), (bytes) => inbox.push(bytes.slice()))
    const connected = connectToServer(client.world, (bytes) => outbox.push(bytes.slice()))
    game.operateDoor(server.world, server.door, 'open')
    for (let i = 0; i < 20; i++) {
      server.run(1)
      for (const bytes of inbox.splice(0)) connected.receive(bytes)
      client.run(1)
      for (const bytes of outbox.splice(0)) accepted.receive(bytes)
    }
    expect(client.seesThrough()).toBe(true)
  })

  it('holds a closing door while someone stands in its swing', () => {
    const { world, physics, door, person, run } = createDoorScene({ startOpen: true })
    game.addDoorBlocker(world, (door) => isDoorPathBlocked(world, door))
    person(0, 0.6)
    expect(isDoorPathBlocked(world, door)).toBe(false)
    const inTheWay = person(0, -0.6)
    game.operateDoor(world, door, 'close')
    run(15)
    expect(game.getOpenAlpha(world, door)).toBeGreaterThan(0.8)
    physics.removeRigidBody(inTheWay.parent()!)
    run(15)
    expect(game.getOpenAlpha(world, door)).toBe(0)
  })

  it.each(['remover', 'door'])('takes the collider away with its %s', (how) => {
    const { world, physics, door, remove, run, seesThrough } = createDoorScene()
    if (how === 'door') removeEntity(world, door)
    else remove()
    game.addDoor(world, addEntity(world), { position: at(0, 0, 0) })
    run(1)
    expect(physics.bodies.len()).toBe(0)
    expect(seesThrough()).toBe(true)
    expect(remove).not.toThrow()
  })

  it('takes one Rapier world', () => {
    const { world, physics } = createScene()
    expect(() => installRapier(world, RAPIER, physics)).toThrow('has its Rapier world already')
  })

  it('names what is wrong in set-up', () => {
    expect(() => createScene({ height: -1 })).toThrow('height must be a number above 0, got -1')
    const { world } = createScene()
    expect(() => addDoorCollider(world, addEntity(world))).toThrow('door must be a door')
  })
})
