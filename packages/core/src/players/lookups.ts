import type { CoreState } from '../core-state.ts'
import type { Store } from '../storage/store.ts'

// Look-ups between players, characters and owners. All of these take any number, and answer 0 for none.

/** The character that a player or an AI has now. */
export function controlledBy({ players }: CoreState, controller: number): number {
  const character = players.controllerStore.has[controller] === 1 ? players.Controller.character[controller] : 0
  return players.characterStore.has[character] === 1 ? character : 0
}

/** The player or AI that has this character. */
export function controllerOf({ players }: CoreState, character: number): number {
  return players.characterStore.has[character] === 1 ? Math.max(0, players.controllers.first(character)) : 0
}

export function ownerOf({ players }: CoreState, eid: number): number {
  return players.ownedStore.has[eid] === 1 ? players.Owned.owner[eid] : 0
}

/** `who` if it is a character, or else the character that it controls. */
export function characterOf(core: CoreState, who: number): number {
  return core.players.characterStore.has[who] === 1 ? who : controlledBy(core, who)
}

/** `eid` if it is a player, or else the player that controls it or, through any number of owners, owns it. */
export function playerOf(core: CoreState, eid: number): number {
  // A player's own character is by far the commonest question, and this much is small enough to be inlined.
  const controller = controllerOf(core, eid)
  const isPlayer = core.players.playerStore.has
  const isDirect =
    controller < isPlayer.length && isPlayer[controller] === 1 && !(eid < isPlayer.length && isPlayer[eid] === 1)
  return isDirect ? controller : findPlayerAbove(core, eid)
}

/** Apart from `playerOf`, which would otherwise allocate for the closure on every call. */
function findPlayerAbove(core: CoreState, eid: number): number {
  return walkOwners(core, eid, (at) => playerAt(core, at))
}

function playerAt(core: CoreState, eid: number): number {
  const isPlayer = core.players.playerStore.has
  if (isPlayer[eid] === 1) return eid
  const controller = controllerOf(core, eid)
  return isPlayer[controller] === 1 ? controller : 0
}

/** The one walk up the chain of owners. From an entity without an owner it goes on to the controller. */
export function walkOwners(core: CoreState, eid: number, pick: (eid: number) => number): number {
  // `setOwner` and `setCharacter` refuse circles; the limit is for one made by writing the components directly.
  for (let at = eid, steps = core.epochs.length; at > 0 && steps > 0; steps--) {
    const picked = pick(at)
    if (picked !== 0) return picked
    const controller = controllerOf(core, at)
    at = ownerOf(core, at) || (controller === at ? 0 : controller)
  }
  return 0
}

/** The character of a controller, or else the controller of a character. */
export function partnerOf(core: CoreState, eid: number): number {
  return controlledBy(core, eid) || controllerOf(core, eid)
}

/** Resolves a `who`: the entity itself if it has the component, or else its character or its controller. */
export function resolveWho(store: Store, who: number): number {
  if (typeof who !== 'number') return 0
  if (store.has[who] === 1) return who
  const partner = partnerOf(store.core, who)
  return store.has[partner] === 1 ? partner : 0
}

/** Whether `who` has a character and that one is out of play. Something without a character never is. */
export function isOutOfPlay(core: CoreState, who: number): boolean {
  const character = characterOf(core, who)
  return character !== 0 && core.players.Character.inPlay[character] === 0
}
