// Positions that the host keeps travel in a component that mirrors them.

import {
  attach,
  coreOf,
  createComponent,
  detach,
  f64,
  has,
  setPosition,
  type Component,
  type Vec3,
} from '@bitplay/core'
import { EntitySet, follow, handleOf, readPosition, type Members } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { NetState } from './state.ts'

const POSITION = { x: f64(), y: f64(), z: f64() }

export class HostPositions {
  readonly Position: Component<typeof POSITION>
  private readonly characters: Members
  /** On a client: those whose mirror has changed since the last `copyToHost`. */
  private readonly arrived = new EntitySet()

  constructor(private readonly world: World) {
    const { Character, settings } = coreOf(world)
    this.Position = createComponent(world, 'net.position', POSITION, { replicate: 'all', save: false, copy: false })
    this.characters = handleOf(world, Character).members()
    if (!settings.authority) follow(world, this.Position, (eid) => this.arrived.add(eid))
  }

  /** On the server, before its updates leave. */
  copyFromHost(): void {
    const { world, Position, characters } = this
    const at: Vec3 = [0, 0, 0]
    for (let i = 0; i < characters.size; i++) {
      const eid = characters.items[i]
      const isKnown = has(world, eid, Position)
      if (has(world, eid, coreOf(world).Transform) || !readPosition(world, eid, at)) {
        if (isKnown) detach(world, eid, Position)
      } else if (!isKnown || Position.x[eid] !== at[0] || Position.y[eid] !== at[1] || Position.z[eid] !== at[2]) {
        attach(world, eid, Position, { x: at[0], y: at[1], z: at[2] })
      }
    }
  }

  /** On a client, once an update has been applied. */
  copyToHost(): void {
    const { world, Position, arrived } = this
    for (const eid of arrived.toArray())
      if (has(world, eid, Position)) setPosition(world, eid, [Position.x[eid], Position.y[eid], Position.z[eid]])
    arrived.clear()
  }
}

/** Declares the mirror if the game wants it. Call it before the protocol is sealed. */
export function mirrorHostPositions(net: NetState): void {
  const isWanted = net.settings.replicatePositions ?? net.engine.inputs.size > 0
  if (isWanted && coreOf(net.world).settings.positions) net.hostPositions ??= new HostPositions(net.world)
}
