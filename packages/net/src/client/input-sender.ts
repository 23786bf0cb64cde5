import { ByteWriter } from '@bitplay/codec'
import { INPUT } from '../wire/messages.ts'
import { writeSeconds } from '../wire/times.ts'
import { writeRow, type Layout, type WireRow } from '../wire/values.ts'

/** The most that a message's head takes: its type, the view time, the first id and the number of samples. */
const HEAD_SIZE = 20

/** Gathers the samples of one step into one message. */
export class InputSender {
  private readonly samples = new ByteWriter()
  private firstId = 0
  private lastId = 0
  private viewTime = 0

  constructor(
    private readonly send: (message: ByteWriter) => void,
    private readonly maxBytes: number,
  ) {}

  /** False for a sample that no message could hold. Ids follow each other, since a request flushes first. */
  add(id: number, index: number, layout: Layout, row: WireRow, viewTime: number): boolean {
    const sample = new ByteWriter()
    sample.count(index)
    writeRow(sample, layout, row)
    if (HEAD_SIZE + sample.size > this.maxBytes) return false
    if (HEAD_SIZE + this.samples.size + sample.size > this.maxBytes) this.flush()
    if (this.samples.size === 0) this.firstId = id
    this.lastId = id
    this.viewTime = viewTime
    this.samples.array(sample.view())
    return true
  }

  flush(): void {
    if (this.samples.size === 0) return
    const out = new ByteWriter()
    out.byte(INPUT)
    writeSeconds(out, this.viewTime)
    out.count(this.firstId)
    out.count(this.lastId - this.firstId + 1)
    out.array(this.samples.view())
    this.samples.size = 0
    this.send(out)
  }
}
