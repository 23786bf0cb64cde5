import { NO_IDS, withRoom } from '../collections/arrays.ts'
import { Hooks } from '../collections/hooks.ts'
import type { Store } from '../storage/store.ts'
import type { Players } from './components.ts'

type Refresh = (eid: number) => void

/** For indexes of what an entity has itself or through its partner: its character, or its controller. */
export class Partners {
  /** Takes an entity that may have another partner than before, or has become or ceased to be a character. */
  readonly onChanged = new Hooks<Refresh>()
  /** By controller: its character, which the column has forgotten by the time that a change is reported. */
  private characters = NO_IDS

  constructor(private readonly players: Players) {
    const announce = (eid: number): void => {
      for (const refresh of this.onChanged.list) refresh(eid)
    }
    this.follow(players.characterStore, announce)
    players.controllerStore.followers.add((controller) => {
      this.characters = withRoom(this.characters, controller)
      const previous = this.characters[controller]
      this.characters[controller] = players.Controller.character[controller]
      if (previous !== 0) announce(previous)
      this.visit(controller, announce)
    })
  }

  /** Calls `refresh` with an entity and its partner whenever the entity's row in `store` comes, goes or is written. */
  follow(store: Store, refresh: Refresh): () => void {
    return store.followers.add((eid) => this.visit(eid, refresh))
  }

  /** Calls `refresh` with an entity and its partner. */
  visit(eid: number, refresh: Refresh): void {
    const { characters, players } = this
    refresh(eid)
    if (eid < characters.length && characters[eid] !== 0) refresh(characters[eid])
    if (players.controllers.first(eid) < 0) return
    for (const controller of players.controllers.all(eid)) refresh(controller)
  }
}
