import { attach, getPlayer, type Component } from '@bitplay/core'
import { createEntity, parent } from '@bitplay/core/plugin'
import { addInventory, addInventoryAccess } from '@bitplay/inventory'
import type { EconomyState } from './state.ts'

/** The fields of `Escrow`. */
export const ESCROW = {
  /** The crafter, or the trader whose offer it holds. */
  owner: parent(),
}

/** An inventory for items that are on their way. */
export type EscrowComponent = Component<typeof ESCROW>

/** The most that an inventory can have. Empty ones take no memory. */
const SLOTS = 0xffff

/** Makes an inventory for items that are on their way. It is a part of its owner: saved, exported and removed with it. */
export function createEscrow({ world, installed }: EconomyState, owner: number): number {
  const escrow = attach(world, createEntity(world), installed.Escrow, { owner })
  return addInventory(world, escrow, { slots: SLOTS })
}

/** Only its owner sees an escrow, and no request reaches into one, whatever the game's own hooks allow. */
export function guardEscrows({ world, installed, escrows }: EconomyState): void {
  const { Escrow } = installed
  addInventoryAccess(world, {
    maySee: (player, holder) => (escrows.has(holder) ? getPlayer(world, Escrow.owner[holder]) === player : undefined),
    mayChange: (_player, holder) => (escrows.has(holder) ? false : undefined),
  })
}
