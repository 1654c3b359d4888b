//! A push among the faults of its service and of the server.

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::common::*;
use crate::pushes::{count, hall, left_over, pocketed};
use crate::support::push::{HANG, PushService};

const MUCH_LATER: &str = "429 Too Many Requests\r\nRetry-After: 3600";

fn wait_until_put_off(server: &Server) {
    eventually("a rest", || {
        (count(server, "devices WHERE failures = 1") == 1).then_some(())
    });
}

/// As if the time that the service asked for had passed while the server was down.
fn restart_rested(server: &mut Server) {
    server.kill();
    server
        .database()
        .execute("UPDATE devices SET rests_until = 0", [])
        .unwrap();
    server.restart();
}

#[test]
fn a_subscription_ends_when_its_service_says_so() {
    let (server, service) = hall();
    for answer in ["404 Not Found", "410 Gone"] {
        let mut duel = pocketed(&server, &service, "phone", json!({}));
        service.will_answer("phone", &[answer]);
        duel.play(&["d1"]);
        service.expect("phone", "turn", &duel.id);
        assert_eq!(
            (
                left_over(&server, &service, "phone"),
                count(&server, "devices")
            ),
            (0, 0)
        );
    }
}

#[test]
fn a_busy_or_failing_service_is_asked_again_no_sooner_than_it_says() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    service.will_answer(
        "phone",
        &["429 Too Many Requests\r\nRetry-After: 3", "503 Unavailable"],
    );
    duel.play(&["d1"]);
    let tries = [(); 3].map(|()| service.next("phone"));
    assert!(tries.iter().all(|push| push.payload()["kind"] == "turn"));
    assert!(tries[1].at - tries[0].at >= Duration::from_millis(2990));
    assert!(tries[2].at - tries[1].at >= Duration::from_millis(1990));
    assert_eq!(left_over(&server, &service, "phone"), 0);
    assert_eq!(server.metric("boardhall_push_failures_total", None), 2.0);
    assert!(!server.logs().contains("/phone"));
}

#[test]
fn a_service_may_name_the_date_on_which_to_ask_again() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    let date = httpdate::fmt_http_date(std::time::SystemTime::now() + Duration::from_secs(7200));
    service.will_answer(
        "phone",
        &[&format!("503 Unavailable\r\nRetry-After: {date}")],
    );
    duel.play(&["d1"]);
    wait_until_put_off(&server);
    assert_eq!(
        count(
            &server,
            "devices WHERE rests_until - subscribed_at BETWEEN 7100000 AND 7300000"
        ),
        1
    );
}

#[test]
fn a_refusal_is_not_repeated_and_a_redirect_is_not_followed() {
    let (server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    let redirect = format!(
        "307 Temporary Redirect\r\nLocation: {}",
        service.endpoint("elsewhere")
    );
    service.will_answer("phone", &[&redirect, "403 Forbidden"]);
    for (own, reply) in [("d1", "d2"), ("a7", "b6"), ("g4", "f4")] {
        duel.play(&[own]);
        service.expect("phone", "turn", &duel.id);
        assert_eq!(left_over(&server, &service, "phone"), 0);
        duel.play(&[reply]);
    }
    assert_eq!(service.unread("elsewhere"), 0);
}

#[test]
fn a_service_that_hangs_holds_up_no_move_no_other_push_and_no_other_consumer() {
    let (hanging, sound) = (PushService::start(), PushService::start());
    let server = Server::start(&[
        "--push-hosts",
        &format!("{},{}", hanging.origin, sound.origin),
    ]);
    let mut stuck = pocketed(&server, &hanging, "stuck", json!({}));
    hanging.will_answer("stuck", &[HANG; 100]);
    stuck.play(&["d1"]);
    hanging.expect("stuck", "turn", &stuck.id);
    stuck.play(&["d2", "a7"]);
    for service in [&hanging, &sound] {
        eventually("a move and its push within one hang", || {
            let since = hanging.hanging_since("stuck")?;
            let mut duel = pocketed(&server, service, "phone", json!({}));
            duel.play(&["d1"]);
            service.expect("phone", "turn", &duel.id);
            (hanging.hanging_since("stuck") == Some(since)).then_some(())
        });
    }
    server.guest("Leaver").ok(json!({"type": "delete_account"}));
    eventually("the other consumer", || {
        (count(&server, "outbox WHERE consumer <> 'push'") == 0).then_some(())
    });
    assert_eq!(count(&server, "outbox"), 1);

    hanging.will_answer("stuck", &[]);
    hanging.expect("stuck", "turn", &stuck.id);
    left_over(&server, &hanging, "stuck");
}

#[test]
fn a_push_that_a_crash_cut_short_is_sent_again_with_the_same_key() {
    let (mut server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    service.will_answer("phone", &[HANG]);
    duel.play(&["d1"]);
    let first = service.next("phone");
    server.restart();
    let again = service.next("phone");
    again.claims(&text(&duel.seats[1].welcome["push_key"]));
    assert_eq!(
        (again.payload(), &again.headers["topic"]),
        (first.payload(), &first.headers["topic"])
    );
}

#[test]
fn what_is_stale_by_the_time_it_can_be_sent_is_dropped() {
    let (mut server, service) = hall();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    service.will_answer("phone", &[MUCH_LATER]);
    duel.play(&["d1"]);
    service.expect("phone", "turn", &duel.id);
    wait_until_put_off(&server);
    duel.play(&["d2"]);
    let challenge = json!({"opponent": {"player": "Wei"}});
    let [(withdrawn, _), (standing, _)] =
        [(); 2].map(|()| create(&mut duel.seats[0], challenge.clone()));
    duel.seats[0].ok(on("abort", &withdrawn));
    assert_eq!(count(&server, "outbox"), 3);
    restart_rested(&mut server);
    service.expect("phone", "challenge", &standing);
    assert_eq!(left_over(&server, &service, "phone"), 0);
}

#[test]
fn a_host_that_has_left_the_list_is_sent_nothing_more() {
    let ((mut server, service), other) = (hall(), PushService::start());
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    service.will_answer("phone", &[MUCH_LATER]);
    duel.play(&["d1"]);
    service.next("phone");
    wait_until_put_off(&server);
    server.flags = other.flags().map(String::from).into();
    restart_rested(&mut server);
    assert_eq!(left_over(&server, &service, "phone"), 0);
}

#[test]
fn a_push_goes_over_tls_only_to_a_service_that_the_system_trusts() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=push \
                -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    for name in ["own", "other"] {
        let output = [
            "-out",
            &file(name),
            "-keyout",
            &file(&format!("{name}.key")),
        ];
        match Command::new("openssl")
            .args(make.split_whitespace())
            .args(output)
            .output()
        {
            Ok(made) => assert!(made.status.success(), "{made:?}"),
            Err(_) => return skip("openssl is not installed"),
        }
    }
    let chain = vec![CertificateDer::from_pem_file(file("own")).unwrap()];
    let key = PrivateKeyDer::from_pem_file(file("own.key")).unwrap();
    #[allow(deprecated, reason = "the server has only this provider")]
    let tls = rustls::ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(chain, key);
    let service = PushService::start_with(Some(Arc::new(tls.unwrap())));
    let trusting = |name| vec![("SSL_CERT_FILE".to_owned(), file(name))];
    let mut server = Server::unstarted(&service.flags());
    server.variables = trusting("other");
    server.restart();
    let mut duel = pocketed(&server, &service, "phone", json!({}));
    duel.play(&["d1"]);
    eventually("the refusal of its certificate", || {
        server
            .logs()
            .contains("invalid peer certificate")
            .then_some(())
    });
    assert_eq!(service.unread("phone"), 0);
    server.variables = trusting("own");
    restart_rested(&mut server);
    service.expect("phone", "turn", &duel.id);
}
