/** From one report to another. The folders of a project's loops and plans lie side by side. */
export const reportLink = (id: string): string => `../${encodeURIComponent(id)}/report.html`
