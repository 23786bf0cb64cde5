import { addEntity, createWorld, entityExists, removeEntity } from 'bitecs'
import { describe, expect, test, vi } from 'vitest'
import * as core from '../src/index.ts'
import * as kit from '../src/plugin/index.ts'

const NO = core.refuse('game.no', 'No.')

function setUp(options?) {
  const world = createWorld()
  core.installCore(world, { seed: 1, ...options })
  const Mana = core.createComponent(world, 'test.mana', { points: core.f64(), from: core.entity() })
  return { world, Mana, mana: kit.handleOf(world, Mana) }
}

function join(world, id = 'a') {
  const player = core.addPlayer(world, addEntity(world), { id })
  const character = core.addCharacter(world, addEntity(world))
  core.setCharacter(world, player, character)
  return { player, character }
}

function rolledBack(world, change) {
  core.transact(world, () => {
    change()
    return NO
  })
}

describe('a plugin', () => {
  const spells = kit.definePlugin({
    name: 'spells',
    needs: ['mana'],
    defaults: (world) => ({ range: 3 * core.coreOf(world).settings.unitsPerMetre, schools: [] }),
    checks: { range: kit.is.positive, schools: kit.is.listOf(kit.is.tag) },
  })
  const mana = kit.definePlugin({ name: 'mana' })
  const keep = (settings) => ({ settings })

  test('has settings and a state of its own in each world', () => {
    const [small, large] = [setUp().world, setUp({ unitsPerMetre: 10 }).world]
    const schools = ['fire']
    for (const world of [small, large]) mana.install(world, undefined, keep)
    spells.install(small, { schools, range: undefined }, keep)
    spells.install(large, {}, keep)
    schools.push('ice')
    expect(spells.stateOf(small).settings).toEqual({ range: 3, schools: ['fire'] })
    expect(spells.stateOf(large).settings).toEqual({ range: 30, schools: [] })
  })

  test('says what is missing, misspelt or installed twice, before it creates anything', () => {
    const { world } = setUp()
    const create = vi.fn(keep)
    expect(() => mana.install(createWorld(), {}, create)).toThrow('call installCore(world) first')
    expect(() => spells.install(world, {}, create)).toThrow('call installMana(world) first')
    expect(() => spells.stateOf(world)).toThrow('call installSpells(world) first')
    mana.install(world, {}, keep)
    expect(() => spells.install(world, { rnage: 1 }, create)).toThrow('installSpells: unknown option "rnage"')
    expect(() => spells.install(world, { range: 0 }, create)).toThrow('range must be a number above 0, got 0')
    expect(() => mana.install(world, {}, create)).toThrow('installMana: already installed in this world')
    expect(create).not.toHaveBeenCalled()
    expect(spells.findState(world)).toBeUndefined()
  })

  test('cannot take the name of another, or one that is no word', () => {
    const { world } = setUp()
    mana.install(world, {}, keep)
    expect(() => kit.definePlugin({ name: 'mana' }).install(world, {}, keep)).toThrow('already installed')
    expect(() => kit.definePlugin({ name: 'my-mana' })).toThrow('name must be a word in camel case')
  })

  test('joins an optional one once, whichever comes first', () => {
    const { world } = setUp()
    const joined = []
    kit.whenInstalled(world, 'mana', () => joined.push(`early ${mana.findState(world) !== undefined}`))
    expect(kit.isInstalled(world, 'mana')).toBe(false)
    mana.install(world, {}, keep)
    spells.install(world, {}, keep)
    kit.whenInstalled(world, 'mana', () => joined.push('late'))
    expect(joined).toEqual(['early true', 'late'])
  })
})

describe('a reaction', () => {
  const onCast = kit.defineReaction('onCast')
  const Cast = core.defineEvent('test.cast', {})

  test('runs in its own world, in order, ahead of listeners, until it is removed', () => {
    const [{ world }, other] = [setUp(), setUp()]
    const order = []
    core.on(world, Cast, () => order.push('listener'))
    onCast(world, () => core.emit(world, Cast))
    const remove = onCast(world, (caster, points) => order.push(`${caster} spent ${points}`))
    kit.runReactions(other.world, onCast, 1, 1)
    kit.runReactions(world, onCast, 7, 20)
    remove()
    kit.runReactions(world, onCast, 8, 30)
    expect(order).toEqual(['7 spent 20', 'listener', 'listener'])
  })

  test('that throws stops neither the others nor the action, and is rethrown after it', () => {
    const { world } = setUp()
    const order = []
    onCast(world, () => {
      throw new Error('fizzled')
    })
    onCast(world, () => order.push('second'))
    const cast = () => {
      kit.runReactions(world, onCast)
      order.push('action')
    }
    expect(() => core.batch(world, cast)).toThrow('fizzled')
    expect(order).toEqual(['second', 'action'])
  })

  test('to a removal can still read the entity', () => {
    const { world, Mana, mana } = setUp()
    const eid = core.attach(world, addEntity(world), Mana, { points: 5 })
    const seen = []
    kit.onRemoving(world, (going) => seen.push(mana.has(going) && Mana.points[going]))
    removeEntity(world, eid)
    expect(seen).toEqual([5])
  })
})

describe('a handle', () => {
  test('resolves a player to its character and back, and anything else to 0', () => {
    const { world, Mana, mana } = setUp()
    const [a, b] = [join(world, 'a'), join(world, 'b')]
    core.attach(world, a.character, Mana)
    core.attach(world, b.player, Mana)
    expect(mana.holderOf(a.player)).toBe(a.character)
    expect(mana.holderOf(b.character)).toBe(b.player)
    for (const other of [addEntity(world), -1, 1e9, NaN, String(a.character)]) expect(mana.holderOf(other)).toBe(0)
  })

  test('keeps members and names through direct writes, rollbacks and removals', () => {
    const { world, Mana, mana } = setUp()
    const [low, high] = [1, 9].map((points) => core.attach(world, addEntity(world), Mana, { points }))
    const rich = mana.members((eid) => Mana.points[eid] > 5)
    const findByPoints = mana.indexBy((eid) => String(Mana.points[eid]))
    rolledBack(world, () => {
      mana.edit(low)
      Mana.points[low] = 7
      mana.changed(low)
      expect(rich.toArray()).toEqual([high, low])
      expect(findByPoints('7')).toBe(low)
    })
    expect(rich.toArray()).toEqual([high])
    expect(findByPoints('1')).toBe(low)
    removeEntity(world, high)
    expect(rich.size).toBe(0)
    expect(findByPoints('9')).toBe(0)
  })

  test('adds stored rows, and finds who points at an entity', () => {
    const { world, Mana, mana } = setUp()
    const [well, drinker] = [addEntity(world), addEntity(world)]
    core.batch(world, () => mana.add(drinker, [4, well]))
    expect(core.read(world, drinker, Mana)).toEqual({ points: 4, from: well })
    expect(mana.column('from').referrers(well)).toEqual([drinker])
  })

  test('on a pool walks the rows of an entity in order', () => {
    const { world } = setUp()
    const Spell = core.createPool(world, 'test.spell', { cost: core.u8() })
    const spells = kit.handleOf(world, Spell)
    const mage = addEntity(world)
    const rows = [1, 2, 3].map((cost) => spells.add(mage, [cost]))
    spells.remove(rows[1])
    const costs = []
    for (let row = spells.first(mage); row !== 0; row = spells.next(row)) costs.push(Spell.cost[row])
    expect(costs).toEqual([1, 3])
    expect(spells.ownerOf(rows[2])).toBe(mage)
    expect(spells.precedes(rows[2], rows[0])).toBe(false)
  })
})

describe('followers', () => {
  test('all hear of a write, those that ask also of an edit, and each stops by itself', () => {
    const { world, Mana } = setUp()
    const eid = core.attach(world, addEntity(world), Mana)
    const heard = []
    kit.follow(world, Mana, () => heard.push('plain'))
    const stop = kit.follow(world, Mana, () => heard.push('first'), { edits: true })
    kit.follow(world, Mana, () => heard.push('second'), { edits: true })
    core.edit(world, eid, Mana)
    expect(heard.splice(0)).toEqual(['first', 'second'])
    stop()
    core.write(world, eid, Mana, { points: 1 })
    core.edit(world, eid, Mana)
    expect(heard).toEqual(['plain', 'second', 'second'])
  })

  test('of partners keep an index by `who` current', () => {
    const { world, Mana, mana } = setUp()
    const { player, character } = join(world)
    const covered = new kit.EntitySet()
    kit.follow(world, Mana, (eid) => covered.toggle(eid, mana.holderOf(eid) !== 0), { partners: true })
    core.attach(world, player, Mana)
    expect(covered.has(character)).toBe(true)
    core.setCharacter(world, player, 0)
    expect(covered.toArray()).toEqual([player])
  })
})

describe('createEntity', () => {
  test('is taken back by a rollback, also with a factory', () => {
    const { world, Mana } = setUp()
    const made = []
    rolledBack(world, () => {
      made.push(kit.createEntity(world))
      made.push(kit.createEntity(world, () => core.attach(world, addEntity(world), Mana)))
    })
    expect(made.filter((eid) => eid > 0 && !entityExists(world, eid))).toHaveLength(2)
  })

  test("neither uses nor removes an entity that is something else's", () => {
    const { world } = setUp()
    const { character } = join(world)
    rolledBack(world, () => expect(kit.createEntity(world, () => character)).toBe(0))
    expect(entityExists(world, character)).toBe(true)
  })
})

test('walkOwners goes up the owners and on to a controller, and ends in a circle', () => {
  const { world } = setUp()
  const { player, character } = join(world)
  const [gun, shot] = [addEntity(world), addEntity(world)]
  core.setOwner(world, gun, character)
  core.setOwner(world, shot, gun)
  const passed = []
  expect(kit.walkOwners(world, shot, (eid) => passed.push(eid) && 0)).toBe(0)
  expect(passed).toEqual([shot, gun, character, player])
  core.write(world, gun, core.coreOf(world).Owned, { owner: shot })
  expect(kit.walkOwners(world, shot, (eid) => (eid === player ? eid : 0))).toBe(0)
})

test('setOwner refuses a circle through the controller of a character that also has an owner', () => {
  const { world } = setUp()
  const { player, character } = join(world)
  core.setOwner(world, character, addEntity(world))
  expect(core.setOwner(world, player, character).reason).toBe('core.circle')
})

test('a deferred error waits for the outermost action', () => {
  const { world } = setUp()
  const after = vi.fn()
  const act = () => {
    kit.guard(world, () => JSON.parse('{'))
    after()
  }
  expect(() => core.batch(world, act)).toThrow(SyntaxError)
  expect(after).toHaveBeenCalled()
})

test("eyes are above a character's feet, along the up axis", () => {
  const { world } = setUp({ up: 'z' })
  const { player } = join(world)
  expect(core.getEyePosition(world, player)).toBeUndefined()
  core.setPosition(world, player, [1, 2])
  expect(core.getEyePosition(world, player)).toEqual([1, 2, 1.6])
})

test("a plugin's finding reaches debug mode once, even after a rollback, and nobody without it", () => {
  const debug = vi.fn()
  for (const { world } of [setUp({ debug }), setUp()]) {
    rolledBack(world, () => [1, 2].forEach(() => kit.reportFinding(world, 'the mana is odd')))
    core.step(world, 1)
    core.step(world, 1)
  }
  expect(debug.mock.calls).toEqual([['bitplay debug, the mana is odd']])
})
