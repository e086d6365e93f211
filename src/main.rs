//! The frame loop.
#![no_std]
#![no_main]

use rimefang::shell::App;
use rimekit::{
    Header,
    audio::Cues,
    digest,
    gfx::Frame,
    hw::{Console, Report, SaveChip},
    input::Buttons,
};

rimekit::entry!(main, Header::new("Rimefang").copyright("(C)RIME 2027.JAN"));

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    let mut battery = SaveChip::default();
    let mut app = App::new(console.region());
    let mut held = [Buttons::empty(); 2];
    loop {
        app.set_region(console.region());
        app.set_pads(console.pads());
        app.frame(held, &mut frame, &mut cues, &mut battery);
        let screen = app.screen();
        let report = Report {
            screen: screen as u16,
            in_play: screen.is_play(),
            ticks: app.ticks(),
            score: app.score(),
            seed: app.seed().0,
        };
        console.report(report, || digest::of(&app));
        held = console.present(&mut frame, &mut cues);
    }
}
