// The parts of Colyseus that are used, by their shape. So one entry serves a server and a browser, and neither gets the
// other's packages.

/** What is used of a `Client` of `@colyseus/core`. Its members are Colyseus's own. */
export interface RoomClient {
  readonly sessionId?: string
  sendBytes(type: string, bytes: Uint8Array): void
  leave(code?: number): void
}

/** What is used of a `Room` of `@colyseus/core`. Its members are Colyseus's own. */
export interface HostRoom {
  autoDispose: boolean
  onMessage(type: string, callback: (client: RoomClient, message: Uint8Array) => void): unknown
  /** From 0.17 on, where `onMessage` gets no bytes. */
  onMessageBytes?(type: string, callback: (client: RoomClient, message: Uint8Array) => void): unknown
  setSimulationInterval(callback: (milliseconds: number) => void, delay: number): void
}

/** What is used of a `Room` of `@colyseus/sdk`, or in 0.16 of `colyseus.js`. Its members are Colyseus's own. */
export interface JoinedRoom {
  readonly connection: { readonly isOpen: boolean }
  sendBytes(type: string, bytes: Uint8Array): void
  onMessage(type: string, callback: (message: Uint8Array) => void): unknown
  onLeave(callback: (code: number) => void): unknown
  /** From 0.17 on. It also runs for each attempt to reconnect that fails. */
  onDrop?(callback: (code: number) => void): unknown
  /** From 0.17 on. */
  onReconnect?(callback: () => void): unknown
  leave(): Promise<unknown>
}
