//! Each colony's figures over the length of a match.

use antfront_client_core::story::Sample;
use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, Figures, TICKS_PER_SECOND};
use bevy_egui::egui::{Align2, Mesh, Painter, Pos2, Rect, Sense, Ui, pos2, remap, vec2};

use crate::model::Layout;
use crate::theme;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    #[default]
    Army,
    Workers,
    Income,
    Harvest,
    Kills,
    Queen,
}

impl Measure {
    const ALL: [(Self, &str); 6] = [
        (Self::Army, "Army"),
        (Self::Workers, "Workers"),
        (Self::Income, "Income"),
        (Self::Harvest, "Harvest"),
        (Self::Kills, "Kills"),
        (Self::Queen, "Queen"),
    ];

    pub fn of(self, figures: &Figures) -> u32 {
        match self {
            Self::Army => figures.ants.iter().filter(|(caste, _)| *caste != Caste::Worker).map(|(_, ants)| ants).sum(),
            Self::Workers => figures.ants[Caste::Worker],
            Self::Income => figures.income,
            Self::Harvest => figures.harvest,
            Self::Kills => figures.kills,
            Self::Queen => figures.queen_health,
        }
    }
}

pub struct Graph<'a> {
    pub samples: &'a [Sample],
    pub names: &'a [String],
    /// A tick to mark, such as the one that a replay is showing.
    pub marked: Option<u32>,
    pub height: f32,
}

/// Where ticks and values fall on the screen.
struct Axes {
    plot: Rect,
    first_tick: u32,
    last_tick: u32,
    value_step: u32,
    top_value: u32,
}

impl Graph<'_> {
    pub fn show(&self, ui: &mut Ui, measure: &mut Measure) {
        theme::choice(ui, measure, &Measure::ALL);
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), self.height), Sense::hover());
        let painter = ui.painter_at(whole);
        painter.rect_filled(whole, 8, theme::SOIL);
        let [first, .., last] = self.samples else {
            let text = "Too short to draw a graph";
            painter.text(whole.center(), Align2::CENTER_CENTER, text, theme::body(15.0), theme::MUTED);
            return;
        };
        let values = self.samples.iter().flat_map(|sample| &sample.colonies).map(|figures| measure.of(figures));
        let highest = values.max().unwrap_or(0).max(1);
        let value_step = round_step(highest.div_ceil(4));
        let axes = Axes {
            plot: Rect::from_min_max(whole.min + vec2(52.0, 16.0), whole.max - vec2(22.0, 28.0)),
            first_tick: first.tick,
            last_tick: last.tick.max(first.tick + 1),
            value_step,
            top_value: highest.div_ceil(value_step).saturating_mul(value_step),
        };
        axes.paint(&painter);
        for colony in (0..first.colonies.len() as u8).rev().map(ColonyId) {
            let point = |sample: &Sample| axes.at(sample.tick, measure.of(&sample.colonies[colony.index()]));
            paint_series(&painter, self.samples.iter().map(point).collect(), axes.plot.bottom(), colony);
        }
        if let Some(tick) = self.marked.filter(|&tick| tick <= axes.last_tick) {
            painter.vline(axes.at(tick, 0).x, axes.plot.y_range(), (1.5, theme::TEXT));
        }
        let distance = |sample: &Sample, pointer: Pos2| (axes.at(sample.tick, 0).x - pointer.x).abs() as u32;
        let nearest = |pointer| self.samples.iter().min_by_key(|sample| distance(sample, pointer));
        if Layout::of(ui).is_phone() {
            // A finger cannot hover, so the figures are those of the last place touched, and stand under the graph.
            let touch = ui.input(|input| {
                input.pointer.interact_pos().filter(|_| input.pointer.any_down() || input.pointer.any_click())
            });
            let touch = touch.filter(|&at| response.interact_rect.contains(at));
            let touched = ui.data_mut(|data| {
                let last = data.get_temp_mut_or(response.id, whole.max);
                *last = touch.unwrap_or(*last);
                *last
            });
            let sample = nearest(touched).unwrap_or(last);
            painter.vline(axes.at(sample.tick, 0).x, axes.plot.y_range(), (1.0, theme::MUTED));
            ui.horizontal_wrapped(|ui| self.legend(ui, sample, *measure));
        } else if let Some(sample) = response.hover_pos().and_then(nearest) {
            painter.vline(axes.at(sample.tick, 0).x, axes.plot.y_range(), (1.0, theme::MUTED));
            response.on_hover_ui_at_pointer(|ui| self.read_out(ui, sample, *measure));
        }
    }

    fn legend(&self, ui: &mut Ui, sample: &Sample, measure: Measure) {
        ui.spacing_mut().item_spacing = vec2(5.0, 0.0);
        theme::caption(ui, &Clock(sample.tick).to_string());
        for ((figures, name), colony) in sample.colonies.iter().zip(self.names).zip((0..).map(ColonyId)) {
            let text =
                ui.painter().layout_no_wrap(format!("{name}: {}", measure.of(figures)), theme::body(14.0), theme::TEXT);
            let (rect, _) = ui.allocate_exact_size(text.size() + vec2(26.0, 0.0), Sense::hover());
            theme::paint_marking(ui.painter(), rect.left_center() + vec2(14.0, 0.0), 6.0, colony);
            ui.painter().galley(rect.min + vec2(26.0, 0.0), text, theme::TEXT);
        }
    }

    fn read_out(&self, ui: &mut Ui, sample: &Sample, measure: Measure) {
        ui.spacing_mut().item_spacing.y = 0.0;
        theme::caption(ui, &Clock(sample.tick).to_string());
        for ((figures, name), colony) in sample.colonies.iter().zip(self.names).zip((0..).map(ColonyId)) {
            ui.horizontal(|ui| {
                theme::marking(ui, colony);
                ui.label(format!("{name}: {}", measure.of(figures)));
            });
        }
    }
}

impl Axes {
    fn at(&self, tick: u32, value: u32) -> Pos2 {
        let x = remap(tick as f32, self.first_tick as f32..=self.last_tick as f32, self.plot.x_range());
        pos2(x, remap(value as f32, 0.0..=self.top_value as f32, self.plot.bottom()..=self.plot.top()))
    }

    fn paint(&self, painter: &Painter) {
        let label = |at, anchor, text: String| painter.text(at, anchor, text, theme::body(12.5), theme::MUTED);
        for value in (0..=self.top_value).step_by(self.value_step as usize) {
            let left = self.at(self.first_tick, value);
            painter.hline(self.plot.x_range(), left.y, (1.0, theme::RAISED));
            label(left - vec2(8.0, 0.0), Align2::RIGHT_CENTER, value.to_string());
        }
        let steps = [5, 15, 30, 60, 120, 300, 600].map(|seconds| seconds * TICKS_PER_SECOND);
        let fitting = steps.into_iter().find(|step| (self.last_tick - self.first_tick) / step < 8);
        let step = fitting.unwrap_or(1800 * TICKS_PER_SECOND);
        for tick in (self.first_tick.next_multiple_of(step)..=self.last_tick).step_by(step as usize) {
            label(self.at(tick, 0) + vec2(0.0, 7.0), Align2::CENTER_TOP, Clock(tick).to_string());
        }
    }
}

fn paint_series(painter: &Painter, points: Vec<Pos2>, floor: f32, colony: ColonyId) {
    let colour = theme::worn_by(painter.ctx(), colony);
    let mut wash = Mesh::default();
    for (point, first_vertex) in points.iter().zip((0..).step_by(2)) {
        wash.colored_vertex(*point, colour.gamma_multiply(0.14));
        wash.colored_vertex(pos2(point.x, floor), colour.gamma_multiply(0.02));
        if first_vertex > 0 {
            wash.add_triangle(first_vertex - 2, first_vertex - 1, first_vertex);
            wash.add_triangle(first_vertex - 1, first_vertex, first_vertex + 1);
        }
    }
    painter.add(wash);
    let end = points.last().copied();
    painter.line(points, (2.0, colour));
    if let Some(end) = end {
        theme::paint_marking(painter, end, 6.0, colony);
    }
}

/// The first of 1, 2, 5, 10, 20, 50, … that reaches `least`.
fn round_step(least: u32) -> u32 {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}
