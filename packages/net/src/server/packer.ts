import type { ByteWriter } from '@bitplay/codec'

const NO_BYTES = new Uint8Array(0)

/** Assembles the updates of one round. Consecutive equal ones share one array, to spare the garbage collector. */
export class Packer {
  private own: ByteWriter | undefined = undefined
  private shared: Uint8Array | undefined = undefined
  private packed = NO_BYTES

  /** An update, from the part that is the client's own and the one that it shares with others. */
  pack(own: ByteWriter, shared: Uint8Array): Uint8Array<ArrayBuffer> {
    // A transport that has transferred the buffer has left it empty.
    if (this.packed.length > 0 && this.shared === shared && own.equals(this.own!)) return this.packed
    this.own = own
    this.shared = shared
    this.packed = new Uint8Array(own.size + shared.length)
    this.packed.set(own.view())
    this.packed.set(shared, own.size)
    return this.packed
  }
}
