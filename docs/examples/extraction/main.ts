// Ann and Bob raid together. They act by requests and inputs alone, and each check reads a client's own world.

import assert from 'node:assert/strict'
import { query } from 'bitecs'
import * as play from 'bitplay'
import * as economy from 'bitplay/economy'
import { getMatch, getScore } from 'bitplay/match'
import { simulate } from 'bitplay/testing'
import * as arms from 'bitplay/weapons'
import { createGame, join, type Game } from './game.ts'
import { isRaiding } from './raids.ts'
import { answerTo, connect, server, stackOf, succeed, towards, wait, walkEast } from './stage.ts'

const [ann, bob] = [connect('ann'), connect('bob')]
const bobToAnn = play.findPlayer(ann.world, 'bob')
const annToBob = play.findPlayer(bob.world, 'ann')

console.log('They gear up.')
for (const client of [ann, bob]) {
  const { world, me } = client
  const rifle = stackOf(client, me, 'rifle').id
  const answers = [
    play.requestEquipItem(world, me, stackOf(client, me, 'backpack').id),
    play.requestEquipItem(world, me, rifle),
    arms.requestWield(world, me, rifle),
    arms.requestReload(world, me),
  ]
  assert.equal(arms.getWeaponState(world, me)?.reloading, true, 'It shows before the server has heard.')
  await succeed(...answers)
  assert.deepEqual([arms.getWeaponState(world, me)?.loaded, play.countItems(world, me, 'ammo')], [5, 7])
}
assert.deepEqual(play.getStacks(bob.world, annToBob), [], "Bob is not sent Ann's pockets.")

console.log('Ann searches the crate, and puts its gold in a pouch in her backpack.')
const crate = play.findByStableId(ann.world, 'crate')
const pack = play.getEquipment(ann.world, ann.me).find(({ slot }) => slot === 'back')!.contents!
await succeed(play.requestInteract(ann.world, ann.me, crate))
await succeed(play.requestTakeWhatFits(ann.world, ann.me, crate, pack))
const [gold, pouch] = [stackOf(ann, pack, 'gold'), stackOf(ann, pack, 'pouch')]
await succeed(play.requestMoveStack(ann.world, ann.me, pack, gold.id, pouch.contents!))
assert.equal(play.countItems(ann.world, pouch.contents!, 'gold'), gold.count)

console.log('The guard downs Bob. Ann shoots it, and helps Bob up.')
const guard = play.findByStableId(server.world, 'guard')
arms.wield(server.world, guard, stackOf(server, guard, 'rifle').id)
arms.aim(server.world, guard, towards(server, guard, play.findPlayer(server.world, 'bob')))
for (let shot = 0; shot < 2; shot++) {
  arms.startFiring(server.world, guard)
  wait(0.4)
}
assert.ok(play.isDowned(ann.world, bobToAnn))
assert.equal(await answerTo(arms.requestStartFiring(bob.world, bob.me)), 'core.out-of-play')
walkEast(bob, 1)
assert.equal(Math.round(play.getPosition(ann.world, bobToAnn)![0]), 1, 'He crawls.')
const atGuard = towards(ann, ann.me, play.findByStableId(ann.world, 'guard'))
for (let shot = 0; shot < 2; shot++) await succeed(arms.requestStartFiring(ann.world, ann.me, atGuard))
await succeed(play.requestInteract(ann.world, ann.me, play.getCharacter(ann.world, bobToAnn)))
wait(3)
assert.deepEqual([play.isDowned(bob.world, bob.me), play.getHealth(bob.world, bob.me)], [false, 30])

console.log("Bob loots the guard's bag, and sells Ann the badge.")
for (const client of [ann, bob]) walkEast(client, 1.8)
await succeed(play.requestInteract(bob.world, bob.me, play.findInteractable(bob.world, bob.me)))
await succeed(
  economy.requestInviteToTrade(ann.world, ann.me, bobToAnn),
  economy.requestInviteToTrade(bob.world, bob.me, annToBob),
)
await succeed(
  economy.requestOfferStack(ann.world, ann.me, gold.id, 5),
  economy.requestOfferStack(bob.world, bob.me, stackOf(bob, bob.me, 'badge').id),
)
for (const { world, me } of [ann, bob])
  await succeed(economy.requestAcceptTrade(world, me, economy.getTrade(world, me)!.revision))
assert.deepEqual([play.countItems(ann.world, ann.me, 'badge'), play.countItems(bob.world, bob.me, 'gold')], [1, 5])

console.log('Ann gets out, and stashes the pouch. Bob stays too long.')
const [stash] = query(ann.world, [ann.Stash])
const { Interactable } = play.interactionOf(ann.world)
const stashPouch = (): Promise<play.Result> => play.requestMoveStack(ann.world, ann.me, pack, pouch.id, stash)
assert.equal(await answerTo(stashPouch()), 'interaction.out-of-range')
walkEast(ann, 1.2)
wait(2)
assert.equal(isRaiding(bob.world, annToBob), false)
assert.equal(getScore(bob.world, 'team.raiders'), gold.count - 5)
await succeed(stashPouch())
const openable = play.findNear(ann.world, play.getPosition(ann.world, stash)!, 3, { with: Interactable })
assert.deepEqual(openable, [stash], "She is not offered Bob's.")
wait(getMatch(bob.world).endsAt - play.getTime(bob.world) + 1)
assert.deepEqual([getMatch(bob.world).phase, play.isAlive(bob.world, bob.me)], ['roundOver', false])

console.log('In the next raid Ann has her gear and her stash, and Bob has nothing.')
wait(5)
for (const { world, me } of [ann, bob]) assert.deepEqual([getMatch(world).round, isRaiding(world, me)], [2, true])
assert.deepEqual([arms.getWeaponState(ann.world, ann.me)?.loaded, play.countItems(ann.world, ann.me, 'badge')], [3, 1])
assert.equal(play.countItems(ann.world, stash, 'gold'), gold.count - 5)
assert.deepEqual([play.getStacks(bob.world, bob.me), play.getEquipment(bob.world, bob.me)], [[], []])
await succeed(play.requestInteract(ann.world, ann.me, crate))
assert.ok(play.countItems(ann.world, crate, 'gold') >= 20, 'The crate is full again.')

console.log('Random players try to break it.')
const hidesOthers = ({ world }: Game): boolean =>
  play.getPlayers(world).every((eid) => eid === play.getLocalPlayer(world) || !play.hasStacks(world, eid))
const { answers } = await simulate({
  build: createGame,
  join,
  steps: 60,
  invariants: { 'each has a stash': ({ world, Stash }) => query(world, [Stash]).length === 2 },
  clientInvariants: { "nobody sees another's pockets": hidesOthers },
})
assert.ok(Object.entries(answers).some(([name, { ok }]) => name.startsWith('inventory.') && ok > 0))
