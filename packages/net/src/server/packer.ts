/** Assembles the updates of one round. Consecutive equal ones share one array, to spare the garbage collector. */
export class Packer {
  private own: Uint8Array | undefined = undefined
  private shared: Uint8Array | undefined = undefined
  private packed = new Uint8Array(0)

  /** An update, from the part that is the client's own and the one that it shares with others. */
  pack(own: Uint8Array, shared: Uint8Array): Uint8Array<ArrayBuffer> {
    // A transport that has transferred the buffer has left it empty.
    if (this.packed.length > 0 && this.shared === shared && haveSameBytes(this.own!, own)) return this.packed
    this.own = own
    this.shared = shared
    this.packed = new Uint8Array(own.length + shared.length)
    this.packed.set(own)
    this.packed.set(shared, own.length)
    return this.packed
  }
}

function haveSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}
