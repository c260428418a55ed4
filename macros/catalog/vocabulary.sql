{#
    What a column's name says. The catalog and reporter/rowcall/sensitivity/names.py both read the
    two blocks below, so that they agree.

    A group is a list of words, and `_` joins the words of a phrase. Plurals in -s are implied.
    Run-together names are split into these words: `other` holds those that only help with that,
    or that must stay whole, as `secretary` must. Beside unknown letters, a word is found only if it
    is `telling`, not ASCII, or has six letters: `hotel` holds no `tel`.
#}
{% macro catalog_name_groups() %}
    {% set groups %}
person: customer cust client user usr member mbr person people employee emp staff contact patient
  student guest receiver sender buyer purchaser payer owner holder driver subscriber applicant
  candidate lead prospect kin visitor donor agent assistant creator worker actor player borrower
  insured admin youth volunteer respondent resident tenant cliente usuario usuário funcionario
  funcionário pessoa aluno paciente titular responsavel mae pai kokyaku kaiin shain tanto tantou
  tantosha tantousha gogaek hoewon 顧客 会員 社員 従業員 担当者 患者 客様 利用者 契約者 注文者
  購入者 受取人 代表者 申込者 ユーザー ユーザ 고객 회원 직원 사원 환자 사용자 담당자 수취인 수령인
  주문자 구매자 대표자
role: attendee participant recipient payee cardholder passenger author manager spouse father mother
  guardian beneficiary consignee addressee teacher doctor physician nurse salesperson supervisor
  approver reviewer requester assignee recruiter interviewer signer commenter submitter caller judge
  lawyer attorney caregiver caretaker dependent instructor trainer coach technician cashier clerk
  representative director executive officer rep other_contact
name: name nm nome namae mei ireum 名 名前 이름 명
name_part: first last full given family middle maiden nick display preferred real birth sur fore
  screen login profile billing shipping ship bill pickup pick_up delivery deliv to from by card
  address completo
full_name: surname forename nickname username firstname lastname fullname fname lname mname uname
  initials name_first name_last name_middle name_full name_given name_family name_on middle_initial
  kana furigana sobrenome apelido nome_completo nome_social shimei simei seimei myoji myouji
  seongmyeong sungmyung contact_person contact_info contact_detail emergency_contact next_of_kin
  account_holder card_holder cardholder 氏名 姓 宛名 名義 フリガナ ふりがな カナ ﾌﾘｶﾞﾅ 성명 예금주
  닉네임
thing: product item store shop company brand category group segment role tag type status source
  field event plan campaign option setting property form file table pool stage city state country
  tier level produto loja empresa categoria cidade estado municipio município arquivo marca shohin
  shouhin 商品 店舗 会社 상품 매장 회사
contact: email e_mail mail_address mail_to mail_from address addr street ip ipv ipaddr idfa gaid eml
  adr adres adress po_box skype imei license_plate licence_plate geolocation spatial_location
  resume_text resume_url addresses suite_number apartment_number apt_no house_name endereco endereço
  logradouro jusho juusho jyusho jyuusho juso メール メアド アドレス 住所 番地 連絡先 이메일 메일
  주소 연락처
phone: phone telephone tel telno fax msisdn whatsapp mobile_number mobile_no mobile_num mob_no
  cell_number cell_no contact_number contact_no contact_num ph_no hp_no caller_number house_number
  house_no street_number phn mbtlnum telefone fone celular denwa keitai jeonhwa hyudaepon 電話 携帯
  전화 휴대폰 핸드폰
network: linkedin facebook twitter instagram github telegram wechat kakao
channel: mobile mob cell mail card cartao cartão
identity: ssn social_security passport passport_id national_id national_insurance nino tax_id
  taxpayer_id tax_number tax_identifier tax_identification personal_id government_id id_number
  id_card my_number license_number licence_number license_no licence_no driver_license
  driver_licence driving_licence driving_license aadhaar aadhar mrn medical_record_number nhs_number
  dl_number iban bank_account account_number account_num account_no acct_number acct_num acct_no
  card_number card_num card_no cc_number cc_num credit_card debit_card pan_number last_4 last_four
  last_digits cpf rg cnh passaporte kojin_bango koza_bango kouza_bangou jumin rrn マイナンバー
  個人番号 カード番号 口座番号 免許証 旅券 パスポート 주민 여권 카드번호 계좌
birth: birth birthday birthdate dob yob bday bdate born nascimento nasc seinengappi tanjobi tanjoubi
  saengnyeonworil saengil brthdy 生年 誕生日 생년 생일
secret: token jwt secret credential salt api_key access_key private_key signing_key encryption_key
  auth_key license_key session_key recovery_code backup_code security_answer トークン 토큰
password: password pass_word passwd pswd pwd pw passphrase pass_phrase passcode pass_code user_pass
  otp cvv cvc security_code card_pin atm_pin senha ansho anshou パスワード 暗証 비밀번호
asks: is has can should allow accepts requires use n count cnt total sum avg pct qtd qtde quantidade
  tipo valor flag flg
measure: count cnt total sum avg average rate ratio pct percent percentage share score amount amt
  revenue cost price fee spend sales balance limit quota usage volume length len size duration
  seconds minutes hours days sent delivered received opened opens clicked clicks bounced bounces
  unsubscribes calls sessions visits views impressions orders conversions attempts births points
  traffic tokens_used tokens_in tokens_out prompt_token completion_token input_token output_token
  cached_token max_token 数 率 額 料 売上 수 율 액 매출
quality: type kind category status state flag flg verified confirmed valid enabled required consent
  opt_in opt_out optin optout preference frequency format brand network provider carrier domain
  source reason error result response method policy strength scope version template campaign channel
  check requirement company city region province country zip zipcode postcode postal kbn 区分 種別
  フラグ 有無 구분 유형 여부
time: at on date dt time timestamp ts expiry expire expiration 日 日時 일자 일시
key: id uuid guid sk fk pk hk
filler: number num no nr numero número bango bangou raw value text txt str clean cleaned normalized
  formatted hash hashed digest encrypted enc masked old new primary secondary alt main home work
  office personal business other key c e 番号 番 번호
other: of per line code date day year month place social security mailing billing api access refresh
  auth reset current emergency order account credit local legal remote headphone earphone microphone
  smartphone iphone phonetic secretary secretariat tokenizer automobile addressable addressed
  emailed birthstone カナダ
telling: email phone birth token
    {% endset %}
    {{ return(groups) }}
{% endmacro %}


{#
    Each line is a verdict, the columns that it is for, and a pattern over a name's words. The first
    line that matches decides. A name's head is its last word: `mobile_revenue` is a revenue, and
    `customer_mobile` a mobile. `<end>` lets fillers and digits follow the head. The `table` line
    tells a table of `people`.
#}
{% macro catalog_name_rules() %}
    {% set rules %}
people   table   (<person>|<role>)(?! <thing>)|(address(es)?|[ie]nquiries|signups)$
ordinary boolean .
ordinary any     ^<asks> |^(num|number of) .*s$| per |<measure>( \d+| [a-z]| usd| eur| jpy| ytd)*$
personal any     <birth>(?!.* (flag|type|status|verified|source|format)$)
ordinary time    .
ordinary any     <quality>( code| level| \d+| [a-z])*$|<time>$|\b(gl|ledger) account
personal any     <identity>(?!.* (<key>|key)$)|<identity> (number|no) key$
ordinary number  s$|<key>$|<measure>.* <channel><end>
personal any     mail id$|^(\w )?login( id)?$|^(b?cc|reply to|(from|to)( formatted| number)?)$
ordinary any     <key>$|^id |\b(address|addr|card) key$|<secret> (name|symbol)$
secret   number  (<password>|\bpin)<end>
personal number  (<phone>|<channel>|\bip( address)?)<end>
ordinary number  .
secret   any     <secret>|<password>|\bpin<end>|^pass$
ordinary uuid    .
ordinary any     <thing>( display)?( <name>| kana| カナ)+$|^nome (d[aeo] )?<thing>|\b(grid|h \d) cell$
personal any     <contact>|<phone>|<channel><end>|<full_name>|^(?!name|nm)(<name>|sei|担当者)<end>
personal any     (<person>|<role>|<name_part>) ((detail|info)s? )?<name>|^<name> (d[aeo] |of )?(<person>|<role>)
personal any     <role>( \d+)?$|(ed by|ing user)$|\b(sent|assigned|forwarded) (to|from)$|<person> (sei|login|handle)$|\bname 0\d$
personal any     <network>( account| handle| name| profile| url)?$
personal people  ^(legal )?<name><end>|^(first|last|alias|line \d)$
    {% endset %}
    {{ return(rules) }}
{% endmacro %}
