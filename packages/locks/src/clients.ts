import { refreshAudiences } from '@bitplay/core'
import { isDoor } from './doors/reading.ts'
import type { LocksState } from './state.ts'

/** Locks' part in replication. */
export function joinReplication(locks: LocksState): void {
  const { core, doorStore, lockStore } = locks
  // A lock decides who is sent a chest's contents.
  if (core.settings.authority) lockStore.followers.add((eid) => refreshAudiences(core.world, eid))
  else for (const store of [doorStore, lockStore]) store.followers.add((eid) => followDoor(locks, eid))
}

/** The send rate holds back each table on its own, so a lock that came by itself could show on a door still open. */
function followDoor(locks: LocksState, eid: number): void {
  if (isDoor(locks, eid)) locks.lockStore.column('state').set(eid, locks.installed.Door.lock[eid])
}
