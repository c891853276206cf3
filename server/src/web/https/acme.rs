//! Gets a certificate from an authority, and a new one when two thirds of its life are over.

use std::error::Error;
use std::ops::Range;
use std::time::Duration;

use instant_acme::{
    Account, AuthorizationStatus, ChallengeType, Identifier, NewAccount, NewOrder, OrderStatus, RetryPolicy,
};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Certificate, Challenges};
use crate::config::Acme;
use crate::storage::{AcmeFile, DataDir};

/// Each wait after a failure is four times the last. Let's Encrypt allows five failed visits in an hour.
const WAITS: Range<Duration> = Duration::from_secs(30)..Duration::from_secs(6 * 3600);
const ORDER_TIME: Duration = Duration::from_secs(180);
/// The clock is read at least this often, since a machine may sleep.
const LONGEST_NAP_SECONDS: i64 = 600;
/// However wrong the clock is, no order follows another sooner.
const LEAST_REST: Duration = Duration::from_secs(5);
/// The only one under which Let's Encrypt certifies an IP address.
const PROFILE_FOR_ADDRESSES: &str = "shortlived";

type Failure = Box<dyn Error + Send + Sync>;

/// Puts the stored certificate in place at once. The future runs for as long as the server does.
pub(crate) fn keep_certified(
    acme: Acme,
    data_dir: DataDir,
    certificate: Certificate,
    challenges: Challenges,
) -> impl Future<Output = ()> {
    let mut file = Some(data_dir.acme_file()).filter(|file| file.directory == acme.directory).unwrap_or_default();
    file.directory.clone_from(&acme.directory);
    let install = move |file: &AcmeFile| certificate.replace(file.chain.as_bytes(), file.key.as_bytes());
    let mut due = (file.name == acme.name).then(|| install(&file).ok()).flatten().map_or(0, renewal_time);
    async move {
        let mut wait = WAITS.start;
        loop {
            while let seconds @ 1.. = due - jiff::Timestamp::now().as_second() {
                sleep(Duration::from_secs(seconds.min(LONGEST_NAP_SECONDS) as u64)).await;
            }
            let ordered = timeout(ORDER_TIME, order(&acme, &mut file, &challenges)).await;
            challenges.expect(None);
            data_dir.save_acme_file(&file);
            match ordered.unwrap_or_else(|_| Err("it did not answer".into())).and_then(|()| Ok(install(&file)?)) {
                Ok(validity) => {
                    let until = jiff::Timestamp::from_second(validity.end).unwrap_or_default();
                    tracing::info!("got a certificate for {}, valid until {until}", acme.name);
                    (due, wait) = (renewal_time(validity), WAITS.start);
                    sleep(LEAST_REST).await;
                }
                Err(failure) => {
                    let (name, from, cause) = (&acme.name, &acme.directory, with_causes(&*failure));
                    tracing::error!(
                        "no certificate for {name} from {from}: {cause:?}. The server runs on, and tries again in {} s",
                        wait.as_secs()
                    );
                    sleep(wait).await;
                    wait = (4 * wait).min(WAITS.end);
                }
            }
        }
    }
}

fn renewal_time(validity: Range<i64>) -> i64 {
    validity.end - (validity.end - validity.start) / 3
}

fn with_causes(error: &(dyn Error + 'static)) -> String {
    Vec::from_iter(std::iter::successors(Some(error), |&error| error.source()).map(ToString::to_string)).join(": ")
}

async fn order(acme: &Acme, file: &mut AcmeFile, challenges: &Challenges) -> Result<(), Failure> {
    let account = account(file).await?;
    let identifiers = [acme.name.parse().map_or_else(|_| Identifier::Dns(acme.name.clone()), Identifier::Ip)];
    let mut wanted = NewOrder::new(&identifiers);
    if matches!(identifiers, [Identifier::Ip(_)]) && account.profiles().any(|it| it.name == PROFILE_FOR_ADDRESSES) {
        wanted = wanted.profile(PROFILE_FOR_ADDRESSES);
    }
    let mut order = account.new_order(&wanted).await.inspect_err(|error| {
        if matches!(error, instant_acme::Error::Api(problem) if problem.r#type.as_ref().is_some_and(|it| it.ends_with(":accountDoesNotExist"))) {
            file.account = None;
        }
    })?;

    // The game's own port answers too, in case port 80 is forwarded there.
    let port = challenges.serve(acme.listen).map(|serving| JoinSet::from_iter([serving]));
    let mut authorizations = order.authorizations();
    while let Some(mut authorization) = authorizations.next().await.transpose()? {
        if authorization.status == AuthorizationStatus::Pending {
            let mut challenge = authorization.challenge(ChallengeType::Http01).ok_or("it offers no check over HTTP")?;
            challenges.expect(Some((challenge.token.clone(), challenge.key_authorization().as_str().into())));
            challenge.set_ready().await?;
        }
    }
    let patience = RetryPolicy::new().timeout(ORDER_TIME / 3);
    match (order.poll_ready(&patience).await, &port) {
        (Ok(OrderStatus::Ready), _) => {}
        (_, Err(error)) => return Err(format!("its visit could not be answered on {}: {error}", acme.listen).into()),
        (Err(error), _) => return Err(error.into()),
        (Ok(_), _) => {
            return Err(format!(
                "its visit to port 80 of {} failed. Is that port open, and does it lead here?",
                acme.name
            )
            .into());
        }
    }
    let key = order.finalize().await?;
    (file.chain, file.key, file.name) = (order.poll_certificate(&patience).await?, key, acme.name.clone());
    Ok(())
}

async fn account(file: &mut AcmeFile) -> Result<Account, Failure> {
    if let Some(credentials) = file.account.as_ref().and_then(|stored| serde_json::from_str(&stored.to_string()).ok()) {
        return Ok(Account::builder()?.from_credentials(credentials).await?);
    }
    let new = NewAccount { contact: &[], terms_of_service_agreed: true, only_return_existing: false };
    let (account, credentials) = Account::builder()?.create(&new, file.directory.clone(), None).await?;
    file.account = Some(serde_json::to_value(credentials)?);
    Ok(account)
}
