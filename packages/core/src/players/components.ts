import type { EntitySet } from '../collections/entity-set.ts'
import { Hooks } from '../collections/hooks.ts'
import { NameIndex } from '../collections/name-index.ts'
import type { CoreState } from '../core-state.ts'
import { onRemoving } from '../entities/existence.ts'
import { callbacksOf } from '../events/reactions.ts'
import { declareComponent, membersOf } from '../storage/components.ts'
import type { Component } from '../storage/declaration.ts'
import { bool, data, entity, f64, setup, text, type Field } from '../storage/fields.ts'
import type { Links } from '../storage/links.ts'
import { storeOf, type Store } from '../storage/store.ts'
import { Partners } from './partners.ts'

const PLAYER = {
  /** As given to `addPlayer`. */
  id: text(),
}
const CONTROLLER = {
  /** 0 for none. */
  character: entity(),
}
const CHARACTER = {
  /** The room that it needs to stand, in the host's unit. */
  radius: setup(f64(0, { min: 0 })),
  /** How far its eyes are above its feet, in the host's unit. */
  eyeHeight: setup(f64(0, { min: 0 })),
  /** False for the dead. An index follows it, so change it with `setInPlay`. */
  inPlay: bool(true) as Field<boolean, Readonly<Uint8Array>>,
}
const OWNED = {
  /** 0 for none. */
  owner: entity(),
}
const STABLE_ID = {
  /** As given to `setStableId`. */
  id: data(''),
}
const LEFT_PLAY = { x: f64(), y: f64(), z: f64() }

/** Core's components that say who is who. */
export interface PlayerComponents {
  /** Someone who plays, under an id that outlives deaths and connections. */
  readonly Player: Component<typeof PLAYER>
  /** A player or an AI, with the character that it has now. */
  readonly Controller: Component<typeof CONTROLLER>
  /** A body: it stands, sees and is seen while it has a position and is in play. */
  readonly Character: Component<typeof CHARACTER>
  /** A weapon, shot or pet, with the entity that it belongs to. */
  readonly Owned: Component<typeof OWNED>
  /** A name that holds across saves and machines. */
  readonly StableId: Component<typeof STABLE_ID>
}

/** A world's players and characters, with their indexes. */
export class Players implements PlayerComponents {
  readonly Player: Component<typeof PLAYER>
  readonly Controller: Component<typeof CONTROLLER>
  readonly Character: Component<typeof CHARACTER>
  readonly Owned: Component<typeof OWNED>
  readonly StableId: Component<typeof STABLE_ID>
  /** Where a character last left play. It is kept on the controller, if there is one, to outlive a restart. */
  readonly LeftPlay: Component<typeof LEFT_PLAY>
  readonly playerStore: Store
  readonly controllerStore: Store
  readonly characterStore: Store
  readonly ownedStore: Store
  /** From a character back to its controller. */
  readonly controllers: Links
  readonly partners: Partners
  readonly all: EntitySet
  /** The characters in play, placed or not. */
  readonly inPlay: EntitySet
  readonly byPlayerId: NameIndex
  readonly byStableId: NameIndex
  /** Asked before `setInPlay` brings a character back, so that it cannot undo a death. */
  readonly playVetoes = new Hooks<(character: number) => boolean>()
  readonly actionVetoes = new Hooks<(character: number) => string | false | undefined>()
  local = 0

  constructor(core: CoreState) {
    this.Player = declareComponent(core, 'core.player', PLAYER, { replicate: 'all', copy: false })
    this.Controller = declareComponent(core, 'core.controller', CONTROLLER, { replicate: 'all', copy: false })
    this.Character = declareComponent(core, 'core.character', CHARACTER, { replicate: 'all' })
    this.Owned = declareComponent(core, 'core.owned', OWNED, { replicate: 'all' })
    this.StableId = declareComponent(core, 'core.stable-id', STABLE_ID, { copy: false })
    this.LeftPlay = declareComponent(core, 'core.left-play', LEFT_PLAY)
    this.playerStore = storeOf(this.Player)
    this.controllerStore = storeOf(this.Controller)
    this.characterStore = storeOf(this.Character)
    this.ownedStore = storeOf(this.Owned)
    this.controllers = this.controllerStore.column('character').links!
    this.partners = new Partners(this)
    this.all = membersOf(this.playerStore)
    this.inPlay = membersOf(this.characterStore, (eid) => this.Character.inPlay[eid] === 1)
    this.byPlayerId = new NameIndex(this.playerStore, (eid) => core.tags.names[this.Player.id[eid]])
    this.byStableId = new NameIndex(storeOf(this.StableId), (eid) => this.StableId.id[eid])
    callbacksOf(core, onRemoving).add((eid) => {
      if (eid === this.local) this.local = 0
      core.setUp.forget(eid)
      // An entity whose making is being taken back has never been.
      if (storeOf(this.StableId).has[eid] === 1 && !core.rollingBack) core.saves.retired.add(this.StableId.id[eid])
    })
  }
}
