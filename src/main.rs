//! The frame loop.
#![no_std]
#![no_main]

use rimefang::{
    app::App,
    audio::Cues,
    digest,
    gfx::Frame,
    hw::{
        Console, SaveChip,
        status::{Report, publish},
    },
    input::Buttons,
};

rimefang::entry!(main);

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    let mut battery = SaveChip::default();
    let mut app = App::new(console.region(), &mut battery);
    let mut held = [Buttons::empty(); 2];
    loop {
        app.frame(held, &mut frame, &mut cues, &mut battery);
        let report = Report {
            screen: app.screen() as u16,
            ticks: app.ticks(),
            score: app.score(),
            seed: app.seed().0,
        };
        publish(report, || digest::of(&app));
        held = console.present(&mut frame, &mut cues);
    }
}
