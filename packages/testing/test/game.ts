import * as play from '@bitplay/gameplay'
import { addEntity, createWorld } from 'bitecs'

export const Give = play.defineRequest('shop.give', { to: play.entity(), coins: play.u8(1, { min: 1, max: 5 }) })
export const Dig = play.defineRequest('shop.dig', {})
export const Note = play.defineRequest('shop.note', {
  size: play.f64(0, { min: -Infinity, max: Infinity }),
  extra: play.data(),
})

/** Players who pass coins round and dig for gems, each with a secret. `fault` plants one mistake. */
export function buildShop(core, fault = '') {
  const world = createWorld()
  play.installCore(world, core)
  const Purse = play.createComponent(
    world,
    'shop.purse',
    { coins: play.u32(10), gems: play.u32() },
    { replicate: 'all' },
  )
  const audience = {
    secret: 'all',
    // It reads the purse, and nobody calls `refreshAudiences` when that changes.
    audience: (_, eid, viewer) => eid === viewer || Purse.coins[viewer] >= 10,
  }
  const Secret = play.createComponent(
    world,
    'shop.secret',
    { pin: play.u16(1234) },
    { replicate: audience[fault] ?? 'owner' },
  )
  const Board = play.createResource(world, 'shop.board', { ticks: play.u32(), note: play.text() })
  const well = addEntity(world)
  play.setStableId(world, well, 'well')
  play.attach(world, well, Purse)
  let digs = 0

  play.addSystem(world, () => play.writeResource(world, Board, { ticks: play.readResource(world, Board).ticks + 1 }))
  play.registerRequest(world, Give, (player, { to, coins }) => {
    if (!play.has(world, to, Purse) || Purse.coins[player] < coins) return play.refuse('shop.no', 'No.')
    if (to === player && fault !== 'double') return play.refuse('shop.self', 'That is you.')
    const [mine, theirs] = [Purse.coins[player], Purse.coins[to]]
    play.write(world, player, Purse, { coins: mine - coins })
    play.write(world, to, Purse, { coins: theirs + coins })
    return play.OK
  })
  play.registerRequest(world, Dig, (player) => {
    if (fault === 'throw' && Purse.gems[player] > 0) throw new Error('The spade broke')
    const luck = fault === 'random' ? Math.random() : play.random(world)
    if (fault !== 'unannounced') play.edit(world, player, Purse)
    Purse.gems[player] += 1 + Math.floor(luck * 1e6) + (fault === 'closure' ? digs++ : 0)
    return play.OK
  })
  play.registerRequest(world, Note, (_, { size, extra }) => {
    play.writeResource(world, Board, { note: `${1 / size} ${JSON.stringify(extra)}` })
    return play.OK
  })

  function join(id) {
    const player = play.addPlayer(world, addEntity(world), { id })
    play.attach(world, player, Purse)
    play.attach(world, player, Secret)
    return player
  }
  return { world, Purse, Secret, Board, well, join }
}

/** A little of all that a recording holds. The stored one was made from it. */
export function playShop({ world, Purse, well, join }) {
  const ada = join('ada')
  for (let i = 0; i < 10; i++) {
    if (i === 3) join('bob')
    void play.request(world, ada, Give, { to: i % 2 ? play.findPlayer(world, 'bob') : well })
    if (i === 4) void play.request(world, ada, Dig)
    if (i === 5) void play.request(world, ada, Note, { size: -0, extra: { entity: [1] } })
    if (i === 6) play.write(world, well, Purse, { coins: 99 })
    if (i === 8) play.removePlayer(world, play.findPlayer(world, 'bob'))
    if (i === 9) play.advanceClock(world, 2)
    play.step(world, 1 / 60)
  }
}
