/// <reference types="vite/client" />
import type { Mermaid } from 'mermaid'
// Mermaid's own bundle, since bundling its modules would be most of the site's build time.
import mermaidUrl from 'mermaid/dist/mermaid.min.js?url'
import { useData } from 'vitepress'
import { defineComponent, h, ref, useId, watchPostEffect } from 'vue'

declare const mermaid: Mermaid
let loading: Promise<unknown> | undefined

function loadMermaid(): Promise<unknown> {
  return (loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { src: mermaidUrl, onload, onerror }))
  }))
}

/** A Mermaid diagram in the site's light or dark colours. It shows its source until it is drawn. */
export const Diagram = defineComponent({
  props: { source: { type: String, required: true } },
  setup(props) {
    const { isDark } = useData()
    const id = useId()
    const svg = ref('')
    watchPostEffect(async () => {
      const theme = isDark.value ? 'dark' : 'neutral'
      await loadMermaid()
      mermaid.initialize({ startOnLoad: false, theme })
      svg.value = (await mermaid.render(`${id}-${theme}`, props.source)).svg
    })
    return () => (svg.value ? h('div', { class: 'diagram', innerHTML: svg.value }) : h('pre', props.source))
  },
})
