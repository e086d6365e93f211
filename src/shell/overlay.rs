//! A panel that drops over a game. It is painted over several frames, so that none runs late.

use super::{Next, game_over::GameOver, pause::Pause};
use crate::{
    mode::{Mode, Outcome, Screen},
    save::Saves,
    shell::stage::{Game, Match, Stage},
    sound::Effect,
    ui::{Keys, panel},
};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::{Frame, SCREEN_ROWS},
};

/// The rows that are covered first, and all that show while the rest is painted.
const FIRST_ROWS: u8 = 4;
const ROWS_PAINTED_A_FRAME: u8 = 12;
const ROWS_DROPPED_A_FRAME: u8 = 3;
const ROWS_RAISED_A_FRAME: u8 = 7;

/// What the player chose on a panel.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Resume,
    Leave(Next),
}

#[derive(Debug, Hash)]
enum Content {
    Pause(Pause),
    /// The game has ended, and the next tick makes the result.
    Ended(Outcome),
    GameOver(GameOver),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Starting,
    /// The empty panel is painted down to this row.
    Covering(u8),
    Writing,
    Open,
    Rising,
    /// The game has its window back, but video memory does not have all of it yet.
    Restored,
    Gone,
}

#[derive(Debug, Hash)]
pub struct Overlay {
    content: Content,
    step: Step,
    age: u16,
    /// In rows, as are the next two.
    height: u8,
    shown: u8,
    /// How much of the window the game was showing.
    game_rows: u8,
}

impl Overlay {
    const fn new(content: Content) -> Self {
        Self { content, step: Step::Starting, age: 0, height: 0, shown: 0, game_rows: 0 }
    }

    pub fn pause(cues: &mut Cues) -> Self {
        cues.pause();
        cues.play(Effect::Pause);
        Self::new(Content::Pause(Pause::default()))
    }

    pub const fn game_over(outcome: Outcome) -> Self {
        Self::new(Content::Ended(outcome))
    }

    pub const fn screen(&self) -> Screen {
        if matches!(self.content, Content::Pause(_)) { Screen::Paused } else { Screen::GameOver }
    }

    pub fn is_gone(&self) -> bool {
        self.step == Step::Gone
    }

    #[inline(never)]
    pub fn tick(
        &mut self,
        keys: Keys,
        stage: &Stage,
        playing: &Match,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> Option<Next> {
        self.age = self.age.checked_add(1).unwrap_or(1 << 15);
        // On PAL the first tick may share a frame with the game's last, which has no time for this.
        if let Content::Ended(outcome) = self.content
            && self.step != Step::Starting
        {
            self.content = Content::GameOver(GameOver::new(outcome, stage, playing, saves, cues));
        }
        match &mut self.content {
            _ if matches!(self.step, Step::Rising | Step::Restored) => None,
            Content::Ended(_) => None,
            Content::GameOver(over) => over.tick(keys, self.age, playing, saves, cues),
            Content::Pause(pause) => match pause.tick(keys, playing, cues)? {
                Choice::Leave(next) => {
                    // A Den that is left can be continued, so its score is not final.
                    if playing.game != Game::Den {
                        stage.keep_record(playing, saves);
                    }
                    Some(next)
                }
                // On PAL a panel can be dismissed before it has touched the picture.
                Choice::Resume => {
                    let untouched = self.step == Step::Starting;
                    self.step = if untouched { Step::Gone } else { Step::Rising };
                    None
                }
            },
        }
    }

    /// Draws the game and the panel over it. The panel's sprites go first, so that they have room.
    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, mode: &mut dyn Mode, playing: &Match, saves: &Saves) {
        if self.step == Step::Open && self.shown == self.height {
            match &self.content {
                Content::Pause(pause) => pause.draw(&mut frame.sprites, self.age),
                Content::GameOver(over) => over.draw(frame, self.age),
                Content::Ended(_) => {}
            }
        }
        if self.step == Step::Restored && frame.is_loaded() {
            self.step = Step::Gone;
        }
        let own_sprites = frame.sprites.count();
        mode.draw(frame, Behind::default());
        self.step = self.next_step(frame, mode, playing, saves);
        if !matches!(self.step, Step::Restored | Step::Gone) {
            frame.display_mut().window_rows = self.shown;
            if self.shown > 0 {
                frame.sprites.hide_above(i16::from(self.shown) * 8, own_sprites);
            }
        }
    }

    fn next_step(
        &mut self,
        frame: &mut Frame,
        mode: &mut dyn Mode,
        playing: &Match,
        saves: &Saves,
    ) -> Step {
        match self.step {
            Step::Starting => {
                self.game_rows = frame.display().window_rows;
                self.shown = self.game_rows.min(FIRST_ROWS);
                panel::top(&mut frame.window, 0);
                panel::body(&mut frame.window, 1..FIRST_ROWS);
                Step::Covering(FIRST_ROWS)
            }
            Step::Covering(row) => {
                // A mode's part of the pause panel may need the whole screen.
                let is_pause = matches!(self.content, Content::Pause(_));
                let last = if is_pause { SCREEN_ROWS } else { GameOver::MOST_ROWS };
                let end = last.min(row + ROWS_PAINTED_A_FRAME);
                panel::body(&mut frame.window, row..end);
                if end == last { Step::Writing } else { Step::Covering(end) }
            }
            Step::Writing => {
                let free = match &self.content {
                    Content::GameOver(over) => over.paint(frame, playing, saves),
                    _ => Pause::paint(frame, mode, playing),
                };
                self.height = SCREEN_ROWS.min(free + 1);
                panel::bottom(&mut frame.window, self.height - 1);
                Step::Open
            }
            Step::Open => {
                self.shown = self.height.min(self.shown + ROWS_DROPPED_A_FRAME);
                Step::Open
            }
            Step::Rising if self.shown > self.game_rows.min(FIRST_ROWS) + ROWS_RAISED_A_FRAME => {
                self.shown -= ROWS_RAISED_A_FRAME;
                Step::Rising
            }
            Step::Rising => {
                frame.window.clear();
                frame.display_mut().window_rows = self.game_rows;
                mode.resume(frame);
                Step::Restored
            }
            Step::Restored | Step::Gone => self.step,
        }
    }
}
