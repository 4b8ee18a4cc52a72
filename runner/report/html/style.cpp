#include "report/html/parts.hpp"

namespace cuassay {

const std::string_view style_sheet = R"(
body { max-width: 1224px; margin: 0 auto; padding: 24px 24px 64px; color: #222; background: #fff;
       font: 14px/1.45 system-ui, Arial, Helvetica, sans-serif; }
h1 { margin: 0 0 4px; font-size: 28px; overflow-wrap: anywhere; }
h2 { margin: 36px 0 4px; padding-top: 12px; border-top: 1px solid #ccc; font-size: 20px; }
h2 .note { margin-left: 8px; font-size: 14px; font-weight: normal; }
p { margin: 4px 0; overflow-wrap: anywhere; }
a { color: #00609c; text-decoration: none; }
a:hover { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-top: 16px; }
summary { margin-top: 12px; font-weight: 600; cursor: pointer; }
.note, figcaption, dt { color: #5f6368; }
p.note, figcaption { font-size: 12.5px; }
.passed { --strong: #00684c; --faint: #e6f5f0; }
.failed { --strong: #a83c00; --faint: #fdece2; }
.unsure { --strong: #735400; --faint: #fdf4dc; }
.verdict, .notice { margin: 12px 0 0; padding: 10px 14px; border-left: 4px solid var(--strong);
                    color: var(--strong); background: var(--faint); }
.verdict { font-size: 16px; }
.many { max-height: 300px; margin-top: 12px; overflow: auto; }
.many .verdict { margin: 0 0 2px; padding: 2px 10px; font-size: 13px; }
.verdict .run { margin-left: 8px; color: #222; }
.status.failed, .status.unsure { padding: 1px 6px; border-radius: 3px; font-weight: 600;
                                 color: var(--strong); background: var(--faint); }
.flag { padding: 0 5px; border: 1px solid #ccc; border-radius: 3px; font-size: 11px;
        color: #5f6368; }
.figures { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 16px 24px; }
figure { width: 600px; max-width: 100%; margin: 8px 0 0; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
figcaption { padding-left: 10px; overflow-wrap: anywhere; }
.scroll { max-height: 640px; margin: 16px 0 8px; overflow: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 8px; text-align: left; }
th { position: sticky; top: 0; vertical-align: bottom; background: #f3f4f6; font-weight: 600; }
td { vertical-align: baseline; white-space: nowrap; border-bottom: 1px solid #e8e8e8; }
tr.selected td { background: #e5f1f8; }
.number { text-align: right; }
.prose { min-width: 260px; white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px; margin: 8px 0; }
dd { margin: 0; overflow-wrap: anywhere; }
@media print { .scroll, .many { max-height: none; overflow: visible; } nav { display: none; } }
)";

} // namespace cuassay
