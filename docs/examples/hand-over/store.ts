/** Where a player belongs, with the export that it was sent there in. A player who has never moved has none. */
export interface Address {
  readonly region: string
  readonly bytes?: Uint8Array
}

/** A region's save, and with it the new address of a player who is no longer in that. */
export interface Commit {
  /** Must be the region's present version, which then rises by one. */
  readonly version: number
  readonly save: Uint8Array
  readonly leaver?: { readonly playerId: string } & Required<Address>
}

/** What the regions share. Each call happens whole or not at all. */
export interface Store {
  /** Gives a region's latest save. It raises the version, so that whoever ran the region before can commit no more. */
  open(region: string): Promise<{ version: number; save?: Uint8Array }>
  /** Gives a player's address. One who has none gets `home`. */
  locate(playerId: string, home: string): Promise<Address>
  /** Rejects, and changes nothing, if the version is not the present one. */
  commit(region: string, commit: Commit): Promise<void>
}

/** A store for regions in one process, which ends with it. */
export function createMemoryStore(): Store {
  const regions = new Map<string, { version: number; save?: Uint8Array }>()
  const addresses = new Map<string, Address>()
  return {
    async open(region) {
      const last = regions.get(region)
      const opened = { version: (last?.version ?? 0) + 1, save: last?.save }
      regions.set(region, opened)
      return opened
    },
    async locate(playerId, home) {
      if (!addresses.has(playerId)) addresses.set(playerId, { region: home })
      return addresses.get(playerId)!
    },
    async commit(region, { version, save, leaver }) {
      if (regions.get(region)?.version !== version) throw new Error(`${region} is out of step with the store`)
      regions.set(region, { version: version + 1, save })
      if (leaver) addresses.set(leaver.playerId, leaver)
    },
  }
}
