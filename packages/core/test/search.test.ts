import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import * as core from '../src/index.ts'
import * as kit from '../src/plugin/index.ts'

const MODES = ['anytime', 'announced'].flatMap((moves) =>
  ['y', 'z'].flatMap((up) => [false, true].map((host) => ({ moves, up, host }))),
)

/** Characters, crates and auras, which the changes below move about. */
class Scene {
  world = createWorld()
  Position = { x: [], y: [], z: [] }
  ids = []

  constructor({ moves, up, host }) {
    const { world } = this
    this.core = core.installCore(world, {
      seed: 1,
      moves,
      up,
      positions: host ? core.columnPositions(this.Position) : undefined,
    })
    this.Aura = core.createComponent(world, 'test.aura', { radius: core.f64(0, { min: 0, max: Infinity }) })
    kit.makeFindable(world, this.Aura)
    this.auras = kit.createSpatialIndex(world, this.Aura, { radius: 'radius', controllers: true })
  }

  columnsOf(eid) {
    return core.has(this.world, eid, this.core.Transform) ? this.core.Transform : this.Position
  }

  /** Each placed entity that passes `test`, with its distance, by brute force. */
  measure(from, test, read = kit.readPosition) {
    return this.ids.filter(test).flatMap((eid) => {
      const at = [0, 0, 0]
      const distance = read(this.world, eid, at) ? core.distanceBetween(from, at) : NaN
      return Number.isFinite(distance) ? { eid, distance, at } : []
    })
  }

  isCharacter = (eid) => core.has(this.world, eid, this.core.Character)
  isPlaying = (eid) => this.isCharacter(eid) && this.core.Character.inPlay[eid] === 1
  hasAura = (eid) => core.has(this.world, eid, this.Aura)
}

const CHANGES = {
  addCharacter: ({ world, ids }, { position, radius }) =>
    ids.push(core.addCharacter(world, addEntity(world), { position, radius: Math.min(radius, 1e6) })),
  addCrate({ world, ids }, { position }) {
    ids.push(addEntity(world))
    kit.setTransform(world, ids.at(-1), position)
  },
  giveAura: ({ world, Aura }, { eid, radius }) => core.attach(world, eid, Aura, { radius }),
  editAura({ world, Aura, hasAura }, { eid, radius }) {
    if (!hasAura(eid)) return
    core.edit(world, eid, Aura)
    Aura.radius[eid] = radius
  },
  move: ({ world }, { eid, position }) => core.setPosition(world, eid, position),
  moveAndRollBack: ({ world }, { eid, position }) =>
    core.dryRun(world, () => core.setPosition(world, eid, position) && core.findNear(world, position, 1)),
  moveByEdit({ world, core: { Transform } }, { eid, position }) {
    if (!core.has(world, eid, Transform)) return
    core.edit(world, eid, Transform)
    Transform.x[eid] = position[0]
  },
  moveInSecret(scene, { eid, position, flag }) {
    scene.columnsOf(eid).x[eid] = flag ? position[0] : [NaN, Infinity][eid % 2]
    core.syncPositions(scene.world)
  },
  moveAndTell(scene, { eid, position }) {
    scene.columnsOf(eid).x[eid] = position[0]
    const at = [0, 0, 0]
    if (kit.readPosition(scene.world, eid, at)) kit.writePosition(scene.world, eid, at)
    else core.syncPositions(scene.world)
  },
  togglePlay: ({ world }, { eid, flag }) => core.setInPlay(world, eid, flag),
  control: ({ world }, { eid, other }) => core.setCharacter(world, eid, other),
  remove({ world, ids }, { eid }) {
    if (ids.length > 1) removeEntity(world, ids.splice(ids.indexOf(eid), 1)[0])
  },
}

const coordinate = fc.oneof(
  { weight: 12, arbitrary: fc.integer({ min: -80, max: 80 }).map((n) => n / 4) },
  fc.constantFrom(8 * 2 ** 32, -1e15, 1e300),
)
const position = fc.tuple(coordinate, coordinate, coordinate)
const radius = fc.constantFrom(0, 0.5, 1, 3, 4, 8, 20, 100, 1e13, Infinity)
const change = fc.record({
  name: fc.constantFrom('addCharacter', 'addCharacter', 'addCrate', ...Object.keys(CHANGES)),
  picks: fc.tuple(fc.nat(99), fc.nat(99)),
  position,
  radius,
  flag: fc.boolean(),
  from: position,
  reach: radius,
})

function forEachState(mode, check) {
  const property = fc.property(fc.array(change, { minLength: 80, maxLength: 80 }), (changes) => {
    const scene = new Scene(mode)
    CHANGES.addCharacter(scene, { position: [0, 0, 0], radius: 1 })
    for (const each of changes) {
      const [eid, other] = each.picks.map((pick) => scene.ids[pick % scene.ids.length])
      CHANGES[each.name](scene, { ...each, eid, other })
      check(scene, each)
    }
  })
  fc.assert(property, { seed: 2, numRuns: 12, endOnFailure: true })
}

describe.each(MODES)('with $moves moves, $up up and host positions $host', (mode) => {
  test('findNear, isFree and a plugin index agree with brute force', () => {
    forEachState(mode, (scene, { from, reach, flag }) => {
      const { world, Aura, isCharacter, isPlaying, hasAura } = scene
      const { Transform, Character, Controller } = scene.core
      const isItself = (eid) => [0, eid].includes(core.has(world, eid, Controller) ? Controller.character[eid] : 0)
      const isCovered = (eid) =>
        isItself(eid) && (isCharacter(eid) ? isPlaying(eid) : hasAura(eid) || core.has(world, eid, Transform))
      const near = scene
        .measure(from, isCovered)
        .filter(({ distance }) => distance <= reach)
        .sort((a, b) => a.distance - b.distance || core.getSerial(world, a.eid) - core.getSerial(world, b.eid))
        .map(({ eid }) => eid)
      expect(core.findNear(world, from, reach)).toEqual(near)
      expect(core.findNear(world, from, reach, { with: Aura, out: [7, 7, 7] })).toEqual(near.filter(hasAura))

      const overlaps = scene.measure(from, isPlaying).some(({ eid, distance }) => distance < 1 + Character.radius[eid])
      expect(core.isFree(world, from, 1)).toBe(!overlaps)

      const reaching = scene
        .measure(from, hasAura, core.getPosition)
        .filter(({ eid, distance }) => distance <= Aura.radius[eid])
      scene.auras.catchUp(flag ? 1 : 2)
      const { ids, size } = scene.auras.findReaching(from, 0, new kit.Nearby())
      expect([...ids.subarray(0, size).sort()]).toEqual(reaching.map(({ eid }) => eid).sort((a, b) => a - b))
    })
  })
})

describe('castRay', () => {
  function setUp(options = {}) {
    const world = createWorld()
    core.installCore(world, { seed: 1, moves: 'announced', ...options })
    return { world, add: (position, more?) => core.addCharacter(world, addEntity(world), { position, ...more }) }
  }

  test('stops where marching along the ray first touches a capsule, and nowhere before', () => {
    const point = fc.tuple(
      fc.integer({ min: -400, max: 400 }),
      fc.integer({ min: 0, max: 30 }),
      fc.integer({ min: -40, max: 40 }),
    )
    const place = point.map((tenths) => tenths.map((n) => n / 10))
    const body = fc.record({
      feet: place,
      radius: fc.constantFrom(0.3, 0.4, 1.5, 6),
      eyeHeight: fc.constantFrom(0.2, 1.6, 9),
    })
    let hits = 0
    const property = fc.property(
      fc.array(body, { minLength: 50, maxLength: 50 }),
      place,
      place,
      fc.constantFrom(0, 0.5),
      (all, from, to, radius) => {
        const { world, add } = setUp()
        const bodies = all.filter((one, i) => one.radius < 6 || i < 2)
        const ids = bodies.map(({ feet, ...size }) => add(feet, size))
        // Enough far-off others that the ray is searched stretch by stretch.
        for (let i = 0; i < 20; i++) add([i, 0, 500])
        const gap = ({ feet, radius: girth, eyeHeight }, at) => {
          const height = 1.125 * eyeHeight
          const [low, high] = [Math.min(girth, height / 2), Math.max(height - girth, height / 2)]
          const onAxis = [feet[0], feet[1] + Math.min(high, Math.max(low, at[1] - feet[1])), feet[2]]
          return core.distanceBetween(at, onAxis) - girth - radius
        }
        const hit = core.castRay(world, from, to, { radius })
        const length = core.distanceBetween(from, to)
        for (let along = 0; along < (hit?.distance ?? length) - 1e-6; along += 0.1) {
          const at = from.map((start, axis) => start + ((to[axis] - start) * along) / length)
          expect(Math.min(...bodies.map((one) => gap(one, at)))).toBeGreaterThan(-1e-9)
        }
        expect(hit ? gap(bodies[ids.indexOf(hit.eid)], hit.position) : 0).toBeLessThan(1e-6)
        if (hit?.distance > 16) hits++
      },
    )
    fc.assert(property, { seed: 3, numRuns: 150 })
    expect(hits).toBeGreaterThan(0)
  })

  test.each([
    [1.6, 'part.head'],
    [1.1, 'part.body'],
    [0.5, 'part.legs'],
    [1.81, undefined],
  ])('at a height of %s hits %s', (height, part) => {
    const { world, add } = setUp()
    add([5, 0, 0])
    expect(core.castRay(world, [0, height, 0], [9, height, 0])?.part).toBe(part)
  })

  test('meets a disc in 2D, and passes the ignored and those out of play', () => {
    const { world, add } = setUp({ up: 'z' })
    const [shooter, dead, target] = [0, 2, 5].map((x) => add([x, 0], { radius: 0.5 }))
    const player = core.addPlayer(world, addEntity(world), { id: 'a' })
    core.setCharacter(world, player, shooter)
    core.setInPlay(world, dead, false)
    expect(core.castRay(world, [0, 0], [9, 0])).toMatchObject({ eid: shooter, distance: 0 })
    expect(core.castRay(world, [0, 0], [1e12, 0], { ignore: player })).toEqual({
      eid: target,
      position: [4.5, 0, 0],
      distance: 4.5,
      part: 'part.body',
    })
  })

  test("stops at the nearest obstacle, by the source's own ray or by bisection", () => {
    const { world, add } = setUp()
    const target = add([5, 0, 0])
    const cast = () => core.castRay(world, [0, 1, 0], [9, 1, 0])
    core.addObstacles(world, { isVisible: (from, to) => from[0] < 7 === to[0] < 7 })
    expect(cast().eid).toBe(target)
    removeEntity(world, target)
    expect(cast().distance).toBeCloseTo(7, 6)
    core.addObstacles(world, { castRay: () => 3 })
    expect(cast()).toEqual({ eid: 0, position: [3, 1, 0], distance: 3, part: '' })
    core.addObstacles(world, { castRay: () => NaN })
    expect(cast).toThrow("the answer of an obstacle's castRay must be a distance")
  })
})

describe('with announced moves', () => {
  function setUp(options = {}) {
    const world = createWorld()
    const places = new Map()
    const reads = { count: 0 }
    const get = (eid) => (reads.count++, places.get(eid) ?? false)
    core.installCore(world, {
      seed: 1,
      moves: 'announced',
      positions: { get, set: (eid, at) => places.set(eid, [...at]) },
      ...options,
    })
    const add = (position, radius?) => core.addCharacter(world, addEntity(world), { position, radius })
    return { world, places, reads, add }
  }

  test.each([0, 1e12])(
    'a search %s from the origin reads what is near, whatever giants and crowds are elsewhere',
    (offset) => {
      const { world, reads, add } = setUp()
      for (let i = 0; i < 2500; i++) add([offset + 4 * (i % 50), 0, 4 * Math.floor(i / 50)])
      for (let i = 0; i < 2500; i++) add([offset - 900, 0, 0])
      add([offset + 1e5, 0, 0], 1000)
      const search = () => {
        core.findNear(world, [offset + 100, 0, 100], 6)
        core.isFree(world, [offset + 102, 0, 102], 0.4)
        core.castRay(world, [offset + 102, 1, 102], [offset + 130, 1, 102])
      }
      search()
      reads.count = 0
      search()
      expect(reads.count).toBeLessThan(150)
    },
  )

  test('debug reports a move of the host that was not told', () => {
    const findings = []
    const { world, places, add } = setUp({ debug: (finding) => findings.push(finding) })
    const eid = add([0, 0, 0])
    const searchAndStep = () => {
      core.findNear(world, [0, 0, 0], 1)
      core.step(world, 1)
    }
    searchAndStep()
    core.setPosition(world, eid, [1, 0, 0])
    searchAndStep()
    places.set(eid, [2, 0, 0])
    core.syncPositions(world)
    searchAndStep()
    expect(findings).toEqual([])
    places.set(eid, [3, 0, 0])
    searchAndStep()
    expect(findings).toEqual([`bitplay debug, entity ${eid}: it moved without setPosition() or syncPositions()`])
  })

  test('findNear narrows to a plain bitECS component, leaves out the destroyed, and names a bad argument', () => {
    const { world, add } = setUp()
    const Boss = {}
    const [grunt, boss] = [add([1, 0, 0]), add([2, 0, 0])]
    addComponent(world, boss, Boss)
    expect(core.findNear(world, [0, 0], 5, { with: Boss })).toEqual([boss])
    core.batch(world, () => {
      core.destroy(world, boss)
      expect(core.findNear(world, [0, 0], 5)).toEqual([grunt])
    })
    expect(core.findNear(world, [NaN, 0], 5)).toEqual([])
    expect(() => core.findNear(world, [0, 0], -1)).toThrow('findNear: the radius must be')
    expect(() => core.findNear(world, [0, 0], 1, { width: Boss })).toThrow('unknown option "width"')
  })
})

describe('with announced moves', () => {
  function setUp(...places) {
    const world = createWorld()
    const { Transform } = core.installCore(world, { moves: 'announced' })
    return { world, Transform, ids: places.map((position) => core.addCharacter(world, addEntity(world), { position })) }
  }

  test('a search may come between an edit and its write', () => {
    const { world, Transform, ids } = setUp([0, 0, 0], [1, 0, 0], ...Array.from({ length: 20 }, () => [0, 0, 50]))
    for (const eid of ids.slice(0, 2)) {
      core.findNear(world, [0, 0, 0], 1)
      core.edit(world, eid, Transform)
      core.findNear(world, [0, 0, 0], 1)
      Transform.x[eid] = 100
    }
    expect(core.findNear(world, [100, 0, 0], 1)).toEqual(ids.slice(0, 2))
  })

  test('a player is not found where it stood before it had a character', () => {
    const { world, ids } = setUp([0, 0, 0])
    const player = core.addPlayer(world, addEntity(world), { id: 'p' })
    kit.setTransform(world, player, [50, 0, 0])
    expect(core.findNear(world, [50, 0, 0], 1)).toEqual([player])
    core.setCharacter(world, player, ids[0])
    expect(core.findNear(world, [50, 0, 0], 1)).toEqual([])
  })

  test('a ray of any length finds a wall where it is, and passes by what is off its line', () => {
    const { world, ids } = setUp([5, 0, 3])
    expect(core.castRay(world, [-1e9, 1, 0], [9, 1, 0])).toBeUndefined()
    expect(core.castRay(world, [-1e9, 1, 3], [9, 1, 3]).eid).toBe(ids[0])
    core.addObstacles(world, { isVisible: (_from, to) => to[0] < 10 })
    expect(core.castRay(world, [0, 1, 0], [1e15, 1, 0]).distance).toBeCloseTo(10, 6)
  })

  test('a thick ray hits one that is cells away from its line', () => {
    const { world, ids } = setUp([1, 0, 17], ...Array.from({ length: 60 }, () => [0, 0, 500]))
    expect(core.castRay(world, [0, 1, 0], [2, 1, 0], { radius: 17 })?.eid).toBe(ids[0])
  })

  test('a ray hits the oldest of those on one spot, unless that is about to be destroyed', () => {
    const { world, ids } = setUp([5, 0, 0], [5, 0, 0], [5, 0, 0])
    const shoot = () => core.castRay(world, [0, 1, 0], [9, 1, 0]).eid
    expect(shoot()).toBe(ids[0])
    core.setPosition(world, ids[0], [50, 0, 0])
    expect(shoot()).toBe(ids[1])
    core.setPosition(world, ids[0], [5, 0, 0])
    expect(shoot()).toBe(ids[0])
    core.batch(world, () => {
      core.destroy(world, ids[0])
      expect(shoot()).toBe(ids[1])
    })
  })
})
