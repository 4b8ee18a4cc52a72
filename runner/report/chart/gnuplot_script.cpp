#include "report/chart/gnuplot_script.hpp"

#include "model/format.hpp"
#include "report/text_layout.hpp"

#include <algorithm>

namespace cuassay {

namespace {

/// Okabe and Ito's colours, then three of Paul Tol's: all stay distinct in colour blindness.
constexpr auto palette = names("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
                               "#332288", "#999933", "#882255", "#777777");
constexpr std::array symbols{7, 5, 9, 13, 11, 6, 4, 8, 12, 10};
constexpr auto dashes = names("solid", "(7,5)", "(1,4)");
constexpr std::string_view ink = "#222222";
constexpr std::string_view viridis =
    "0 '#440154', 1 '#472d7b', 2 '#3b528b', 3 '#2c728e', 4 '#21918c', 5 '#28ae80', "
    "6 '#5ec962', 7 '#addc30', 8 '#fde725'";

// Pixels.
constexpr int width = 600, character_width = 7, line_height = 18, title_height = 30;
constexpr int subject_height = 16;
constexpr int bottom_margin = 46, legend_sample = 44;

constexpr std::size_t longest_title = 76, longest_subject = 94, longest_name = 64,
                      longest_tick = 44; // Characters.
constexpr std::size_t symbol_limit = 40; // On one line; more would hide it.

int pixels_of(std::string_view text, std::size_t longest) {
  return character_width * static_cast<int>(display_width(clipped(text, longest)));
}

int widest_tick(const Axis& axis) {
  int widest = 0;
  for (const Tick& tick : axis.ticks)
    widest = std::max(widest, pixels_of(tick.label, longest_tick));
  return widest;
}

/// Where the parts go, in pixels. Left to itself, gnuplot overestimates the width of all text.
struct Layout {
  explicit Layout(const Figure& figure) {
    int entries = 0;
    for (const Layer& layer : figure.layers) {
      entries += layer.name.empty() ? 0 : 1;
      entry_width = std::max(entry_width, pixels_of(layer.name, longest_name));
    }
    const int columns = std::max((width - 20) / (entry_width + legend_sample), 1);
    legend_rows = (entries + columns - 1) / columns;
    legend_top = title_height + (figure.subject.empty() ? 0 : subject_height);
    top = legend_top + legend_rows * line_height + (legend_rows > 0 ? 10 : 4);
    height = top + figure.plot_height + bottom_margin;
    left = widest_tick(figure.y) + (figure.y.title.empty() ? 20 : 42);
    right = figure.shades ? widest_tick(*figure.shades) + 68 : 24;
  }

  int entry_width = 0, legend_rows = 0, legend_top = 0, height = 0, top = 0, left = 0, right = 0;
};

/// Keeps every second tick, or third and so on, until no labels meet along so many pixels.
Axis uncrowded(Axis axis, int pixels) {
  const auto meet = [&](const Tick& a, const Tick& b) {
    return 2 * pixels * (axis.share(b.at) - axis.share(a.at)) <
           pixels_of(a.label, longest_tick) + pixels_of(b.label, longest_tick) + character_width;
  };
  const std::vector<Tick> all = axis.ticks;
  for (std::size_t stride = 2; std::ranges::adjacent_find(axis.ticks, meet) != axis.ticks.end();
       ++stride) {
    axis.ticks.clear();
    for (std::size_t i = 0; i < all.size(); i += stride) axis.ticks.push_back(all[i]);
  }
  return axis;
}

class ScriptWriter {
public:
  explicit ScriptWriter(const Figure& figure) : figure_(figure), layout_(figure) {
    write_frame();
    write_axis("x", uncrowded(figure.x, width - layout_.left - layout_.right));
    write_axis("y", figure.y);
    if (figure.shades) write_shades(*figure.shades);
    write_titles();
    for (const Annotation& annotation : figure.annotations) write_annotation(annotation);
    std::vector<std::string> plots;
    for (const Layer& layer : figure.layers) {
      if (!layer.marks.empty()) plots.push_back(write_layer(layer, plots.size()));
    }
    line("plot {}", joined(plots));
  }

  [[nodiscard]] GnuplotScript script() && { return std::move(script_); }

private:
  template <class... Args>
  void line(fmt::format_string<Args...> pattern, Args&&... arguments) {
    script_.commands += formatted(pattern, std::forward<Args>(arguments)...) + '\n';
  }

  /// A quoted placeholder.
  std::string text(std::string_view raw, std::size_t longest = longest_tick) {
    if (raw.empty()) return "''";
    std::string holder = formatted("{0}{1}{0}", placeholder_mark, script_.texts.size());
    script_.texts.push_back(clipped(raw, longest));
    holder.resize(std::max(holder.size(), display_width(script_.texts.back())), placeholder_mark);
    return "'" + holder + "'";
  }

  [[nodiscard]] static double across(double pixels) { return pixels / width; }
  [[nodiscard]] double down(double pixels) const { return 1 - pixels / layout_.height; }

  void write_frame() {
    line("set terminal svg size {},{} noenhanced font 'Arial,12' background '#ffffff' "
         "rounded",
         width, layout_.height);
    line("set lmargin at screen {}", across(layout_.left));
    line("set rmargin at screen {}", across(width - layout_.right));
    line("set tmargin at screen {}", down(layout_.top));
    line("set bmargin at screen {}", down(layout_.top + figure_.plot_height));
    line("set border {} front lc rgb '#555555' lw 0.8", figure_.shades ? 0 : 3);
    if (figure_.x.grid || figure_.y.grid) { // Asked for neither, gnuplot draws both.
      line("set grid {}xtics {}ytics back lt 1 lc rgb '#e4e4e4' lw 0.8", figure_.x.grid ? "" : "no",
           figure_.y.grid ? "" : "no");
    }
    // gnuplot allows 8.4 pixels a character.
    const double excess = layout_.entry_width * (1.0 / character_width - 1 / 8.4);
    line("set key at screen {},{} left top Left reverse vertical maxrows {} samplen 2 width {}",
         across(4), down(layout_.legend_top - 2), std::max(layout_.legend_rows, 1), 0.5 - excess);
  }

  void write_axis(std::string_view name, const Axis& axis) {
    if (axis.log) line("set logscale {}", name);
    line("set {}range [{:e}:{:e}]", name, axis.from, axis.to);
    std::vector<std::string> ticks;
    ticks.reserve(axis.ticks.size());
    for (const Tick& tick : axis.ticks) {
      ticks.push_back(formatted("{} {:e}", text(tick.label), tick.at));
    }
    if (ticks.empty()) {
      line("unset {}tics", name);
      return;
    }
    line("set {}tics nomirror out scale {} offset {} textcolor rgb '{}' ({})", name,
         axis.grid ? 0.4 : 0.001,
         name == "x"   ? "0,0.35"
         : name == "y" ? "0.2,0"
                       : "-0.4,0",
         ink, joined(ticks));
  }

  void write_shades(const Axis& shades) {
    line("set palette defined ({})", viridis);
    line("set palette maxcolors 64");
    line("set colorbox vertical user origin screen {},{} size screen {},{} noborder",
         across(width - layout_.right + 12), down(layout_.top + figure_.plot_height), across(12),
         1 - down(figure_.plot_height));
    write_axis("cb", shades);
    write_side_title(shades.title, width - 16);
  }

  void write_side_title(const std::string& title, int at) {
    line("set label {} at screen {},{} center rotate by 90 textcolor rgb '{}'", text(title),
         across(at), down(layout_.top + figure_.plot_height / 2.0), ink);
  }

  void write_titles() {
    line("set label {} at screen {},{} left font 'Arial Bold,13' textcolor rgb '{}'",
         text(figure_.title, longest_title), across(10), down(15), ink);
    line("set label {} at screen {},{} left font 'Arial,11' textcolor rgb '#5f6368'",
         text(figure_.subject, longest_subject), across(10), down(15 + subject_height));
    line("set label {} at graph 0.5, screen {} center textcolor rgb '{}'", text(figure_.x.title),
         down(layout_.height - 12), ink);
    write_side_title(figure_.y.title, 14);
  }

  void write_annotation(const Annotation& note) {
    line("set label {} at {:e},{:e} {} front font 'Arial,11' textcolor rgb '{}'", text(note.text),
         note.x, note.y, note.anchor == Anchor::after ? "left offset 0.8,0" : "center",
         note.anchor == Anchor::centre_on_dark ? "#ffffff" : ink);
  }

  /// Writes the data, and gives the part of the `plot` command that draws it.
  std::string write_layer(const Layer& layer, std::size_t number) {
    line("$d{} << END", number);
    for (const Mark& m : layer.marks) {
      line("{} {} {} {} {} {} {}", m.x, m.y, m.left, m.right, m.bottom, m.top, m.value);
    }
    line("END");
    return formatted("$d{} {} title {}", number, style_of(layer), text(layer.name, longest_name));
  }

  [[nodiscard]] static std::string style_of(const Layer& layer) {
    const std::size_t index = layer.colour.value_or(0) % palette.size();
    const std::string colour = formatted("lc rgb '{}'", layer.colour ? palette.at(index) : ink);
    const std::string symbol = formatted("pt {} ps 0.72", symbols.at(index));
    switch (layer.shape) {
    case Shape::line:
      return formatted("using 1:2 with {} {} lw 1.6 dt {}",
                       layer.marks.size() <= symbol_limit ? "linespoints " + symbol : "lines",
                       colour, dashes.at(layer.dash % dashes.size()));
    case Shape::dots: return formatted("using 1:2 with points {} {}", symbol, colour);
    case Shape::boxes: return "using 1:2:3:4:5:6 with boxxyerror fs solid 1 noborder " + colour;
    case Shape::outlines:
      return "using 1:2:3:4:5:6 with boxxyerror fs empty lw 2.5 lc rgb '#d55e00'";
    case Shape::cells: return "using 1:2:3:4:5:6:7 with boxxyerror fs solid 1 noborder lc palette";
    case Shape::strokes: return "using 3:5:($4-$3):($6-$5) with vectors nohead lw 1.2 " + colour;
    }
    return {};
  }

  const Figure& figure_;
  Layout layout_;
  GnuplotScript script_;
};

} // namespace

GnuplotScript gnuplot_script(const Figure& figure) { return ScriptWriter(figure).script(); }

} // namespace cuassay
